import { FileRole, SymbolFlag } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { isInTestSymbol } from "../store/symbol-lines"
import type { SymbolRow } from "../store/symbols"
import { pathFilter } from "./files"

export const TEST_CHOICES = ["include", "exclude", "only"] as const
export type TestChoice = (typeof TEST_CHOICES)[number]

export interface Site {
  file: string
  fileId: number
  role: FileRole
  line: number
}

/** The `path` and `tests` arguments. A test is a test file, or a test that stands among production code. */
export class SiteFilter {
  constructor(
    private readonly snapshot: Snapshot,
    readonly acceptsPath: (path: string) => boolean = () => true,
    private readonly tests: TestChoice = "include",
  ) {}

  static of(snapshot: Snapshot, { path, tests }: { path?: string; tests?: TestChoice }): SiteFilter {
    return new SiteFilter(snapshot, pathFilter(snapshot, path), tests)
  }

  /** Whether any of a file's lines could pass. */
  acceptsFile(path: string, role: FileRole): boolean {
    return !(this.tests === "exclude" && role === FileRole.test) && this.acceptsPath(path)
  }

  /** Of the files that have passed. */
  get acceptsEveryLine(): boolean {
    return this.tests === "include"
  }

  /** For a site whose file has passed. */
  acceptsLine(site: Site): boolean {
    return this.acceptsEveryLine || this.isTest(site) === (this.tests === "only")
  }

  accepts(site: Site): boolean {
    return this.acceptsPath(site.file) && this.acceptsLine(site)
  }

  acceptsSymbol(symbol: SymbolRow): boolean {
    const isWanted = this.tests === "include" || isTestSymbol(symbol) === (this.tests === "only")
    return isWanted && this.acceptsPath(symbol.file)
  }

  isTest({ fileId, role, line }: Site): boolean {
    return role === FileRole.test || isInTestSymbol(this.snapshot, fileId, line)
  }
}

export function isTestSymbol({ role, flags }: Pick<SymbolRow, "role" | "flags">): boolean {
  return role === FileRole.test || (flags & SymbolFlag.test) !== 0
}
