import { isTypeKind } from "../ir/facts"
import { CairnError } from "../platform/errors"
import type { Snapshot } from "../store/snapshot"
import type { SymbolRow } from "../store/symbols"
import { symbolByKey, symbolsInFile, symbolsNamed } from "../store/symbols"
import { filesNamed } from "./files"
import { inheritedBy } from "./inherited"
import { routesNamed } from "./routes"
import { nearNames } from "./symbol-search"
import { byImportance, dottedForm, enclosingSymbol, qualifiedName } from "./symbols"

/** Every definition that `name`, `Type.name`, `Type::name`, `file:name`, `file:line` or an id stands for. */
export function findSymbols(snapshot: Snapshot, written: string): SymbolRow[] {
  const target = written.trim().replace(/(?<=\w)\(\)$/, "")
  const byId = /^#[0-9a-z]{6,11}$/.test(target) && symbolByKey(snapshot, Number.parseInt(target.slice(1), 36))
  if (byId) return [byId]
  const routes = routesNamed(snapshot, target)
  const found = routes.length > 0 ? routes : byName(snapshot, target)
  return (found.length > 0 ? found : byFile(snapshot, target)).sort(byImportance)
}

export function missingSymbol(snapshot: Snapshot, target: string): CairnError {
  const near = nearNames(snapshot, target.split(/[.:#]/).at(-1) || target)
  const hint = near.length > 0 ? `near names: ${near.join(", ")}` : "search_code finds text that is not a symbol"
  return new CairnError("not_found", `symbol ${target} not found; ${hint}`)
}

function byName(snapshot: Snapshot, target: string): SymbolRow[] {
  const dotted = dottedForm(target)
  // A name may itself hold dots, as a heading or a key can, so every tail is tried.
  const tails = [...dotted.matchAll(/^|(?<=\.)/g)].map(({ index }) => dotted.slice(index))
  const candidates = [...new Set([target, ...tails])].flatMap((spelling) => symbolsNamed(snapshot, spelling))
  const found = matching(candidates, target)
  const [name, qualifier] = dotted.split(".").reverse()
  if (found.length > 0 || name === undefined || qualifier === undefined) return found
  const inherited = inheritedMembers(snapshot, dotted.slice(0, -name.length - 1), name)
  if (inherited.length > 0) return inherited
  // `package.Name` and `module::name`: the qualifier names a file or a folder.
  const inModule = new RegExp(`(^|/)${RegExp.escape(qualifier)}(\\.\\w+|/[^/]+)$`)
  return matching(candidates, name).filter((symbol) => inModule.test(symbol.file))
}

function inheritedMembers(snapshot: Snapshot, typeName: string, name: string): SymbolRow[] {
  const namesakes = symbolsNamed(snapshot, name)
  if (namesakes.length === 0) return []
  const types = byName(snapshot, typeName).filter(({ kind }) => isTypeKind(kind))
  return [...new Set(types.flatMap((type) => inheritedBy(snapshot, type, namesakes)))]
}

/** Like `matching`, for the symbols of one file, whose types may inherit from anywhere. */
function matchingInFile(snapshot: Snapshot, symbols: SymbolRow[], target: string): SymbolRow[] {
  const found = matching(symbols, target)
  const [, typeName, name] = dottedForm(target).match(/^(.+)\.([^.]+)$/) ?? []
  if (found.length > 0 || !typeName || !name) return found
  return matching(symbols, typeName).flatMap((type) => inheritedBy(snapshot, type, symbolsNamed(snapshot, name)))
}

function byFile(snapshot: Snapshot, target: string): SymbolRow[] {
  for (const { index } of target.matchAll(/(?<!:):/g)) {
    const rest = target.slice(index).replace(/^::?/, "")
    const line = rest.match(/^(\d+)(?:[-:]\d+)?$/)?.[1]
    const found = filesNamed(snapshot, target.slice(0, index)).flatMap((file) => {
      const symbols = symbolsInFile(snapshot, file.id)
      if (!line) return matchingInFile(snapshot, symbols, rest)
      return symbols.find((symbol) => symbol.line === Number(line)) ?? enclosingSymbol(symbols, Number(line)) ?? []
    })
    if (found.length > 0) return found
  }
  return []
}

/** Those whose qualified names end with `target`. Code is preferred to headings and keys. */
function matching(symbols: SymbolRow[], target: string): SymbolRow[] {
  const tail = `.${dottedForm(target)}`
  const fullName = (symbol: SymbolRow): string => `.${dottedForm(qualifiedName(symbol))}`
  const found = symbols.filter((symbol) => fullName(symbol).endsWith(tail))
  const ofCode = found.filter(({ kind }) => !["impl", "section", "key"].includes(kind))
  return ofCode.length > 0 ? ofCode : found
}
