// Prints the package's API with one fact on each line, so that an addition only ever adds lines.

import ts from 'typescript';

const ENTRY = '../node_modules/beltwork/index.d.ts';

const program = ts.createProgram([ENTRY], { strict: true, module: ts.ModuleKind.NodeNext });
const checker = program.getTypeChecker();
const lines = new Set<string>();

function text(node: ts.Node): string {
  const printer = ts.createPrinter({ removeComments: true });
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/\s+/g, ' ');
}

/** A union is listed member by member, and an object key by key. Other types are one line. */
function listType(path: string, type: ts.TypeNode): void {
  if (ts.isParenthesizedTypeNode(type)) {
    listType(path, type.type);
  } else if (ts.isUnionTypeNode(type) || ts.isIntersectionTypeNode(type)) {
    for (const member of type.types) listType(path, member);
  } else if (ts.isTypeLiteralNode(type)) {
    // The first key tells the members of a union apart.
    listMembers(`${path}{${type.members[0]?.name?.getText() ?? ''}}`, type.members);
  } else {
    lines.add(`${path}: ${text(type)}`);
  }
}

function listMembers(path: string, members: readonly (ts.TypeElement | ts.ClassElement)[]): void {
  for (const member of members) {
    if (ts.isPropertySignature(member) && member.type) {
      listType(`${path}.${member.name.getText()}${member.questionToken ? '?' : ''}`, member.type);
    } else {
      lines.add(`${path}: ${text(member)}`);
    }
  }
}

function list(name: string, declaration: ts.Node): void {
  if (ts.isClassDeclaration(declaration) || ts.isInterfaceDeclaration(declaration)) {
    for (const clause of declaration.heritageClauses ?? [])
      lines.add(`${name} ${text(clause).trim()}`);
    listMembers(name, declaration.members);
  } else if (ts.isTypeAliasDeclaration(declaration)) {
    listType(name, declaration.type);
  } else if (ts.isVariableDeclaration(declaration) && declaration.type) {
    // A constant is a frozen object.
    const frozen = ts.isTypeReferenceNode(declaration.type) && declaration.type.typeArguments?.[0];
    listType(name, frozen ? frozen : declaration.type);
  } else {
    lines.add(`${name}: ${text(declaration)}`);
  }
}

const entry = program.getSourceFile(ENTRY);
const root = entry && checker.getSymbolAtLocation(entry);
if (!root) throw new Error('the package has not been built');
for (const symbol of checker.getExportsOfModule(root)) lines.add(`export ${symbol.name}`);
// The types that are not exported are listed too, since those that are are made of them.
for (const file of program.getSourceFiles()) {
  if (!/\/beltwork\/\w+\.d\.ts$/.test(file.fileName)) continue;
  for (const statement of file.statements) {
    const all = ts.isVariableStatement(statement)
      ? statement.declarationList.declarations
      : [statement];
    for (const declaration of all) {
      const name = ts.getNameOfDeclaration(declaration as ts.Declaration);
      if (name) list(name.getText(file), declaration);
    }
  }
}
console.log([...lines].sort().join('\n'));
