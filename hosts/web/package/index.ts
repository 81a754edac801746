export { init as default, type WasmSource } from './init.js';
export { Blueprint, type BlueprintOptions, type Page } from './blueprint.js';
export type * from './commands.js';
export type * from './parts.js';
export type * from './reports.js';
export type * from './results.js';
export type { Contents, OnProgress } from './values.js';
export { Figure, layouts, type ViewOptions } from './views.js';
export { type Edit, type Factory, World } from './world.js';
