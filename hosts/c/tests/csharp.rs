//! Makes the C# package's interop declarations from the C header.
//!
//! It writes the imported functions, the structs and enums that a game never sees, and the switch
//! that picks a part's class. csbindgen does not serve, because it has no `SafeHandle`s and leaves
//! out the constants of the header's integer types. The public records and classes are written by
//! hand, and the C# tests hold them to the header.

use std::fmt::Write;

/// The structs that C# calls `Raw` and their name. The others are public there.
const RAW_STRUCTS: [&str; 11] = [
    "Buffer",
    "Config",
    "Rule",
    "Recipe",
    "Machine",
    "Filter",
    "Route",
    "Part",
    "Command",
    "FreeformConnector",
    "FreeformCommand",
];

/// The enums that are generated, each with how it is declared.
const ENUMS: [(&str, &str); 8] = [
    ("FreeformCommandType", "public enum FreeformCommandType"),
    ("MachineStatus", "public enum MachineStatus"),
    ("ArmPhase", "public enum ArmPhase : byte"),
    ("DropLane", "public enum DropLane"),
    ("PartType", "internal enum PartType"),
    ("MachineType", "internal enum MachineType"),
    ("Has", "[Flags]\n    internal enum Has"),
    ("Figure", "public enum Figure : byte"),
];

const SCALARS: [(&str, &str); 8] = [
    ("char", "byte"),
    ("uint8_t", "byte"),
    ("uint16_t", "ushort"),
    ("uint32_t", "uint"),
    ("uint64_t", "ulong"),
    ("int16_t", "short"),
    ("int32_t", "int"),
    ("int64_t", "long"),
];

/// Plain integers in C that have a type of their own in C#, by their C type and name.
const NAMED_SCALARS: [(&str, &str, &str); 7] = [
    ("uint16_t", "kind", "Kind"),
    ("uint16_t", "carries", "Kind"),
    ("uint16_t", "only", "Kind"),
    ("uint32_t", "group", "PowerGroup"),
    ("uint32_t", "power", "PowerGroup"),
    ("uint32_t", "outputs", "Direction"),
    ("uint64_t", "exits", "Exits"),
];

/// A field, a parameter, or a function's name with its result.
struct Declaration<'a> {
    is_const: bool,
    base: &'a str,
    stars: usize,
    name: &'a str,
}

impl<'a> Declaration<'a> {
    /// Parses text such as `const BwPart *part`.
    fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split_whitespace().rev();
        let (starred, base) = (words.next()?, words.next()?);
        let name = starred.trim_start_matches('*');
        let is_const = words.next() == Some("const");
        Some(Self { is_const, base, stars: starred.len() - name.len(), name })
    }

    /// The C# for its type, less any stars.
    fn base_type(&self) -> String {
        let named = NAMED_SCALARS.iter().find(|it| (it.0, it.1) == (self.base, self.name));
        let scalar = SCALARS.iter().find(|it| it.0 == self.base).map(|it| it.1);
        match self.base.strip_prefix("Bw") {
            Some(name) if RAW_STRUCTS.contains(&name) => format!("Raw{name}"),
            Some(name) => name.to_owned(),
            None => named.map(|it| it.2).or(scalar).unwrap_or(self.base).to_owned(),
        }
    }

    fn field_type(&self) -> String {
        match self.base_type() {
            base if self.stars == 0 => base,
            base if base.starts_with("Raw") => base + "*",
            _ => "void*".to_owned(),
        }
    }

    fn parameter_type(&self, header: &str, function: &str) -> String {
        let base = self.base_type();
        let is_handle = header.contains(&format!("typedef struct {0} {0};", self.base));
        let is_struct = header.contains(&format!("}} {};", self.base));
        match (self.stars, base.as_str()) {
            (0, _) => base,
            (1, _) if is_handle && function.ends_with("_free") => "IntPtr".to_owned(),
            (1, _) if is_handle => format!("{base}Handle"),
            (_, _) if is_handle => format!("out {base}Handle"),
            (_, "byte") if self.base == "uint8_t" => "byte[]".to_owned(),
            (_, "Rect") if self.is_const => "ref Rect".to_owned(),
            (_, "Rect" | "Tile") if !self.is_const => format!("out {base}"),
            _ if is_struct || self.is_const => base + "*",
            _ => format!("out {base}"),
        }
    }
}

fn pascal_case(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

fn camel_case(name: &str) -> String {
    name[..1].to_lowercase() + &pascal_case(name)[1..]
}

/// The header's lines, each with the comment above it.
fn commented(header: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let mut comment = Vec::new();
    header.lines().map(str::trim).filter_map(move |line| match line.strip_prefix("// ") {
        Some(text) => {
            comment.push(text);
            None
        }
        None => Some((std::mem::take(&mut comment), line)),
    })
}

/// The constants of an integer type: each one's comment, name in C#, and value.
fn constants<'a>(header: &'a str, owner: &str) -> Vec<(Vec<&'a str>, String, &'a str)> {
    let constant = |(comment, line): (_, &'a str)| {
        let (name, value) = line.strip_prefix("#define BW_")?.split_once(' ')?;
        Some((comment, pascal_case(name).strip_prefix(owner)?.to_owned(), value))
    };
    commented(header).filter_map(constant).collect()
}

fn summary(comment: &[&str], indent: &str) -> String {
    let lines: String = comment.iter().map(|line| format!("{indent}/// {line}\n")).collect();
    format!("{indent}/// <summary>\n{lines}{indent}/// </summary>\n")
}

fn enums(header: &str, is_public: bool) -> String {
    let mut out = String::new();
    for (name, declared) in ENUMS.iter().filter(|it| it.1.starts_with("public") == is_public) {
        let typedef = commented(header).find(|it| it.1.ends_with(&format!("_t Bw{name};")));
        out += &summary(&typedef.unwrap().0, "    ");
        writeln!(out, "    {declared}\n    {{").unwrap();
        for (comment, constant, value) in constants(header, name) {
            out.extend(is_public.then(|| summary(&comment, "        ")));
            writeln!(out, "        {constant} = {value},").unwrap();
        }
        out += "    }\n\n";
    }
    out
}

fn structs(code: &str) -> String {
    let mut out = String::new();
    for name in RAW_STRUCTS {
        let (before, _) = code.split_once(&format!("}} Bw{name};")).unwrap();
        out += "    [StructLayout(LayoutKind.Sequential)]\n";
        writeln!(out, "    internal unsafe partial struct Raw{name}\n    {{").unwrap();
        for it in before.rsplit('{').next().unwrap().split(';').filter_map(Declaration::parse) {
            writeln!(out, "        public {} {};", it.field_type(), pascal_case(it.name)).unwrap();
        }
        out += "    }\n\n";
    }
    out
}

fn functions(code: &str) -> String {
    let mut out = String::new();
    let signatures = code.split(';').filter_map(|it| it.strip_suffix(')')?.rsplit_once('('));
    for (start, parameters) in signatures {
        let function = Declaration::parse(start.lines().last().unwrap()).unwrap();
        let parameter = |it: Declaration| {
            format!(
                "\n            {} {}",
                it.parameter_type(code, function.name),
                camel_case(it.name)
            )
        };
        let parameters = parameters.split(',').filter_map(Declaration::parse).map(parameter);
        let (result, parameters) = (function.parameter_type(code, ""), Vec::from_iter(parameters));
        out += "\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n";
        let (name, parameters) = (function.name, parameters.join(","));
        writeln!(out, "        public static extern {result} {name}({parameters});").unwrap();
    }
    out
}

/// A part's class has the first word of its type's name, so both ends of a tunnel are a `Tunnel`.
fn part_cases(header: &str) -> String {
    let case = |(_, name, _): (_, String, _)| {
        let class = &name[..name[1..].find(char::is_uppercase).map_or(name.len(), |at| at + 1)];
        format!("                case PartType.{name}: return new {class}(raw);\n")
    };
    constants(header, "PartType").into_iter().map(case).collect()
}

pub fn declarations(header: &str) -> String {
    let code = Vec::from_iter(commented(header).map(|it| it.1)).join("\n");
    let version = &constants(header, "AbiVersion")[0].2;
    format!(
        "\
// hosts/c/tests/csharp.rs makes this file from beltwork.h, which says what each item means.
using System;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{{
{}    public abstract unsafe partial class Part
    {{
        private static Part OfType(RawPart* raw)
        {{
            switch (raw->Type)
            {{
{}                default:
                    throw new BeltworkException(Status.Newer, $\"part {{raw->Type}} is unknown\");
            }}
        }}
    }}
}}

namespace Beltwork.Interop
{{
{}{}    internal static unsafe partial class Native
    {{
        public const uint AbiVersion = {version};
{}    }}
}}
",
        enums(header, true),
        part_cases(header),
        enums(header, false),
        structs(&code),
        functions(&code),
    )
}
