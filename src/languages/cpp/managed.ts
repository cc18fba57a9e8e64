// C++/CLI and C++/CX in terms of C++: a handle is a pointer, and `ref class` a class.
import { blank } from "../../syntax/blank"

const IS_MANAGED =
  /^[ \t]*(?:(?:public|private) )?(?:ref|value|interface) (?:class|struct) \w|^using namespace System\b|\bgcnew \w/m
/** A handle's mark touches its type, or else its name. An exclusive or has spaces on both sides, or on none. */
const HANDLE = /(?<=[\w>])\^%?(?=[\s,>)])|(?<=[\w>] )\^(?=[\w,>)])/g
const TRACKING_REFERENCE = /(?<=[\w>])%(?= [A-Za-z_])/g
const FOR_EACH = /\bfor each( *\([^;{}()\n]*?) in /g
const ACCESSORS = /\bproperty ([^;{}()\n]+?)(\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/g
const IGNORED = new RegExp(
  [
    /\b(?:(?:public|private) +)?(?:ref|value|interface)(?= +(?:class|struct)\b)/,
    /\b(?:public|private)(?= +(?:enum|delegate)\b)/,
    /\b(?:delegate|event|property|initonly|literal)(?= +[\w:]+[ *<])/,
    /\b(?:sealed|abstract)(?=\s*[:{;])/,
    /\bref(?= new\b)/,
    /^[ \t]*\[(?!\[)[A-Z][^\n]*\][ \t]*$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
)

export function asPlainCpp(source: string): string {
  if (!IS_MANAGED.test(source)) return source
  return source
    .replace(HANDLE, (mark) => "*".padEnd(mark.length))
    .replace(TRACKING_REFERENCE, "&")
    .replace(FOR_EACH, "for     $1 :  ")
    .replace(ACCESSORS, propertyAsField)
    .replace(IGNORED, blank)
    .replace(/\bgcnew\b/g, "  new")
    .replace(/\binternal:/g, "public:  ")
    .replace(/\bfinally(?=\s*\{)/g, blank)
    .replace(/!(?<=^[ \t]*!|::!)(?=[A-Z]\w*\(\)\s*[{;])/gm, "~")
}

/** `property int Size { int get() … }` is a field, followed by its accessors as methods. */
function propertyAsField(whole: string, head: string, body: string): string {
  return `${" ".repeat(whole.length - head.length - body.length)}${head}${body.replace("{", ";").slice(0, -1)} `
}
