import { blank } from "../../syntax/blank"

/** `64 KB`, and a qualifier such as `char* RESTRICT name` or `char* __ptr32 *`. */
const MACRO_AFTER = /(?<=\b\d+ )[A-Z][A-Z\d_]*(?= *[;,:)])|(?<=\* ?)(?:[A-Z][A-Z\d]*_[A-Z\d_]+|__\w+)(?= +[a-z*])/g
const EXPLICIT_INSTANTIATION = /^[ \t]*template +(?:class|struct) [^;{}\n]+;/gm
const TYPE_ATTRIBUTE = /(?<=\b(?:class|struct|enum) )\[\[[^\n]{1,200}?\]\]/g
/** The grammar takes `Item& item(shelf->first());` for a prototype. */
const BOUND_REFERENCE = /(?<=\w& ?\w+)\((\w+(?:->|\.)[^;\n]{1,200})\);/g
const OWN_OPERATOR = /(?<=^[ \t]*(?:return )?operator)(?:\(\)|\[\]|[-+*/=!<>]{1,2})(?=\([^;{\n]*\);)/gm
const UNNAMED_DEFAULT = /(?<=[*&]) (?==[^=])/g

export const repairC = (code: string): string => code.replace(MACRO_AFTER, blank)

export function repairCpp(code: string): string {
  return repairC(code)
    .replace(EXPLICIT_INSTANTIATION, blank)
    .replace(TYPE_ATTRIBUTE, blank)
    .replace(BOUND_REFERENCE, "=$1 ;")
    .replace(OWN_OPERATOR, (symbol) => "$".repeat(symbol.length))
    .replace(UNNAMED_DEFAULT, "_")
}
