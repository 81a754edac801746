// Prints the package's API with one fact on each line, so that an addition only ever adds lines.
// A line is a path into a type, and what is found there, as in `World.view(1): ViewOptions`. Types
// that are not exported are spelt out where they are used, so their names may change. One change
// does rename lines: making a union of a nameless object. Add a key beside it instead.

import ts from 'typescript';

const ENTRY = '../node_modules/beltwork/index.d.ts';

/** The keys whose value tells the members of a union apart. */
const TAGS = ['part', 'what'];

const program = ts.createProgram([ENTRY], { strict: true, module: ts.ModuleKind.NodeNext });
const checker = program.getTypeChecker();
const entry = program.getSourceFile(ENTRY);
const root = entry && checker.getSymbolAtLocation(entry);
if (!root) throw new Error('the package has not been built');

/** Each export's name, by the symbol that it stands for. */
const exported = new Map(
  checker
    .getExportsOfModule(root)
    .map((it) => [it.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(it) : it, it.name]),
);
const lines = new Set<string>();

function isOptional(key: ts.Symbol): boolean {
  return (key.flags & ts.SymbolFlags.Optional) !== 0;
}

function isBuiltIn(symbol: ts.Symbol): boolean {
  const files = symbol.declarations?.map((it) => it.getSourceFile()) ?? [];
  const isInterface = (symbol.flags & ts.SymbolFlags.Interface) !== 0;
  return isInterface && files.some((it) => program.isSourceFileDefaultLibrary(it));
}

function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** The name and the arguments of a type that a game can name. */
function nameOf(type: ts.Type): [string, readonly ts.Type[]] | undefined {
  if (type.aliasSymbol && exported.has(type.aliasSymbol)) {
    return [type.aliasSymbol.name, type.aliasTypeArguments ?? []];
  }
  const symbol = type.getSymbol();
  if (!symbol || !(exported.has(symbol) || isBuiltIn(symbol))) return undefined;
  const { target } = type as Partial<ts.TypeReference>;
  // The arguments of a typed array are the compiler's own defaults.
  const count = /\dArray$/.test(symbol.name) ? 0 : (target?.typeParameters?.length ?? 0);
  const all = target ? checker.getTypeArguments(type as ts.TypeReference) : [];
  return [symbol.name, all.slice(0, count)];
}

/** What to call an object in a union: each value of its tag, or else its first needed key. */
function labelsOf(member: ts.Type): string[] {
  const isObject = member.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
  if (!isObject || nameOf(member) || checker.isTupleType(member)) return [''];
  const needed = member.getProperties().filter((it) => !isOptional(it));
  const tag = needed.find((it) => TAGS.includes(it.name));
  const values = tag && membersOf(checker.getTypeOfSymbol(tag));
  return (values?.map((it) => checker.typeToString(it)) ?? [needed[0]?.name ?? '']).map(
    (it) => `{${it}}`,
  );
}

function listType(path: string, type: ts.Type): void {
  const named = nameOf(type);
  if (!named) {
    listStructure(path, type);
    return;
  }
  lines.add(`${path}: ${named[0]}`);
  for (const [index, argument] of named[1].entries()) listType(`${path}<${index}>`, argument);
}

function listStructure(path: string, type: ts.Type): void {
  if (type.isUnion()) {
    const members = type.types.filter((it) => !(it.flags & ts.TypeFlags.Undefined));
    for (const member of members) {
      for (const label of members.length > 1 ? labelsOf(member) : ['']) {
        listType(path + label, member);
      }
    }
  } else if (type.flags & ts.TypeFlags.Conditional) {
    const { trueType, falseType } = (type as ts.ConditionalType).root.node;
    listType(`${path} if so`, checker.getTypeFromTypeNode(trueType));
    listType(`${path} if not`, checker.getTypeFromTypeNode(falseType));
  } else if (checker.isTupleType(type)) {
    const elements = checker.getTypeArguments(type as ts.TypeReference);
    lines.add(`${path}: a tuple of ${elements.length}`);
    for (const [index, element] of elements.entries()) listType(`${path}[${index}]`, element);
  } else if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) {
    listObject(path, type);
  } else {
    lines.add(`${path}: ${checker.typeToString(type)}`);
  }
}

function listObject(path: string, type: ts.Type): void {
  // No game can name a private member, or one whose key is a symbol.
  for (const key of type.getProperties().filter((it) => !/^(#|__@|prototype$)/.test(it.name))) {
    if (isOptional(key)) lines.add(`${path}.${key.name} is optional`);
    listType(`${path}.${key.name}`, checker.getTypeOfSymbol(key));
  }
  for (const index of checker.getIndexInfosOfType(type)) listType(`${path}[]`, index.type);
  for (const call of type.getCallSignatures()) {
    if (call.thisParameter) listType(`${path}(this)`, checker.getTypeOfSymbol(call.thisParameter));
    for (const [index, parameter] of call.parameters.entries()) {
      const declaration = parameter.valueDeclaration as ts.ParameterDeclaration;
      if (checker.isOptionalParameter(declaration)) lines.add(`${path}(${index}) is optional`);
      listType(`${path}(${index})`, checker.getTypeOfSymbol(parameter));
    }
    listType(`${path}()`, call.getReturnType());
  }
}

for (const [symbol, name] of exported) {
  lines.add(`export ${name}`);
  if (symbol.flags & ts.SymbolFlags.Type)
    listStructure(name, checker.getDeclaredTypeOfSymbol(symbol));
  if (symbol.flags & ts.SymbolFlags.Value) {
    listStructure(`typeof ${name}`, checker.getTypeOfSymbol(symbol));
  }
}
console.log([...lines].sort().join('\n'));
