// For the mutation benchmark: how each language breaks a function, and how its tests are run. `failures` gives the
// failing tests as `FILE::NAME`.

import { readFileSync } from "node:fs"
import { dirname, join } from "node:path"

const TIMEOUT_MS = 120_000

export const RUNNERS = [
  { tests: "**/test_*.py", sources: /\.py$/, broken: withRaise, failures: pytestFailures },
  { tests: "**/*_test.go", sources: /\.go$/, broken: withStatement('panic("broken");'), failures: goFailures },
  {
    tests: "**/*.test.{ts,tsx}",
    sources: /\.tsx?$/,
    broken: withStatement('throw new Error("broken");'),
    failures: bunFailures,
  },
]

/** The source with a `raise` as the first statement of the function whose `def` is on this line. */
function withRaise(source, { line }) {
  const lines = source.split("\n")
  const head = lines.findIndex((text, at) => at >= line - 1 && /:\s*(#.*)?$/.test(text))
  if (head < 0 || !/^\s*(async )?def /.test(lines[line - 1])) return undefined
  const margin = lines
    .slice(head + 1)
    .find((text) => text.trim())
    .match(/^\s*/)[0]
  return lines.toSpliced(head + 1, 0, `${margin}raise RuntimeError("broken")`).join("\n")
}

/** Breaks only functions whose bodies open at the end of their first line. */
function withStatement(statement) {
  return (source, { line, endLine }) => {
    const lines = source.split("\n")
    return endLine > line && /\)[^()]*\{$/.test(lines[line - 1])
      ? lines.toSpliced(line, 0, statement).join("\n")
      : undefined
  }
}

function run(command, cwd, env = {}) {
  return Bun.spawnSync(command, { cwd, env: { ...process.env, ...env }, timeout: TIMEOUT_MS })
}

function pytestFailures(root, suite) {
  const options = ["-q", "--tb=no", "-rfE", "-p", "no:cacheprovider", "--continue-on-collection-errors"]
  const { stdout } = run(["python3", "-m", "pytest", ...options, ...suite], root, {
    PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
  })
  return new Set([...stdout.toString().matchAll(/^(?:FAILED|ERROR) (\S+)/gm)].map((match) => match[1]))
}

/** A panic ends a package's whole test binary, so each file's tests get a run of their own. */
function goFailures(root, suite) {
  const failed = new Set()
  const binary = join(root, "..", "package.test")
  for (const [folder, files] of Map.groupBy(suite, dirname)) {
    const cwd = join(root, folder)
    if (!run(["go", "test", "-c", "-vet=off", "-o", binary], cwd).success) return undefined
    for (const file of files) {
      const names = readFileSync(join(root, file), "utf8").match(/(?<=^func )(Test|Example)\w*/gm)
      if (names && !run([binary, "-test.run", `^(${names.join("|")})$`], cwd).success) failed.add(`${file}::`)
    }
  }
  return failed
}

/** Bun's runner also takes most suites that were written for Jest or Vitest. */
function bunFailures(root, suite) {
  const { stderr } = run([process.execPath, "test", ...suite.map((file) => `./${file}`)], root)
  const [report] = stderr.toString().split(/^\d+ tests? (?:failed|skipped):$/m)
  const failed = new Set()
  let file = ""
  for (const line of report.split("\n")) {
    if (suite.includes(line.slice(0, -1))) file = line.slice(0, -1)
    else if (/^(\(fail\)|# Unhandled error)/.test(line)) failed.add(`${file}::${line.replace(/ \[[\d.]+m?s\]$/, "")}`)
  }
  return failed
}
