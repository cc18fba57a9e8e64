import { isNewer, VERSION } from "../platform/build-info"
import { installation } from "../setup/installation"
import { Releases } from "../setup/release/download"
import { VERSION_PATTERN } from "../setup/release/layout"
import { installService, serviceManager, serviceStatus, serviceText, uninstallService } from "../setup/service"
import { carryOut, planRemoval, type Removal } from "../setup/uninstall"
import { rollBack, updateTo } from "../setup/update"
import { changeData, describeChange, previewChange } from "./change-report"
import { type Commands, command, JSON_FLAG } from "./command"
import { CONSENT_FLAGS, confirm } from "./confirm"
import { print, printJson } from "./output"
import { sessionHookCommand, setup } from "./setup-command"
import { usageError } from "./usage-error"

const selfUpdate = command({
  meta: {
    description: "Replace cairn with another release",
    examples: ["", "--check", "--version 0.2.0", "--rollback"],
  },
  args: {
    check: { type: "boolean", description: "Only say whether there is a newer release" },
    version: { type: "string", description: "Install this version, even an older one" },
    rollback: { type: "boolean", description: "Go back to the version before the last update" },
    ...JSON_FLAG,
  },
  async run({ args: { check, version, rollback, json } }) {
    if ([check, version, rollback].filter(Boolean).length > 1) {
      throw usageError("--check, --version and --rollback exclude each other; give one")
    }
    const wanted = version?.replace(/^v/, "")
    if (wanted !== undefined && !VERSION_PATTERN.test(wanted)) {
      throw usageError(`--version must look like 1.2.3, not "${version}"`)
    }
    const { manager } = installation()
    if (manager) {
      const advice = `${manager.name} manages this cairn; update it with: ${manager.update}`
      return show(json, { managedBy: manager.name, command: manager.update }, advice)
    }
    if (check) {
      const latest = await new Releases().latestVersion()
      const available = isNewer(latest, VERSION)
      const text = available ? `cairn ${latest} is available; this is ${VERSION}` : `cairn ${VERSION} is up to date`
      return show(json, { current: VERSION, latest, available }, text)
    }
    const { from, to } = await (rollback ? rollBack() : updateTo(wanted))
    show(json, { from, to }, from === to ? `cairn ${to} is up to date` : `cairn ${to} has replaced ${from}`)
  },
})

const service = command({
  meta: { description: "Keep the daemon running from login, with systemd or launchd", examples: ["install", "status"] },
  default: "status",
  subCommands: {
    install: command({
      meta: { description: "Install and start the service" },
      args: { print: { type: "boolean", description: "Only print its definition" }, ...JSON_FLAG },
      async run({ args }) {
        const manager = serviceManager()
        const text = serviceText(manager)
        if (args.print) return show(args.json, { file: manager.file, text }, text.trimEnd())
        const changed = await installService()
        show(args.json, { file: manager.file, changed }, `${changed ? "Started" : "Already running:"} ${manager.file}`)
      },
    }),
    uninstall: command({
      meta: { description: "Stop and remove the service" },
      args: JSON_FLAG,
      async run({ args }) {
        const changed = await uninstallService()
        show(args.json, { changed }, changed ? "Removed the service" : "No service is installed")
      },
    }),
    status: command({
      meta: { description: "Say whether the service is installed and running" },
      args: JSON_FLAG,
      async run({ args }) {
        const status = await serviceStatus()
        const absent = status.homebrew
          ? "Homebrew has the service: brew services info cairn"
          : "No service is installed"
        show(args.json, status, status.installed ? `${status.running ? "Running" : "Stopped"}: ${status.file}` : absent)
      },
    }),
  },
})

const uninstall = command({
  meta: { description: "Remove what cairn added to this machine", examples: ["--dry-run", "--yes --purge"] },
  args: { ...CONSENT_FLAGS, purge: { type: "boolean", description: "Also delete indexes and settings" }, ...JSON_FLAG },
  async run({ args }) {
    const dryRun = args["dry-run"] ?? false
    const plan = await planRemoval(args.purge ?? false)
    if (!dryRun && !args.yes) {
      await confirm([
        ...plan.changes.map((change) => describeChange(change, "will change")),
        ...removed(plan, "Will remove"),
      ])
    }
    const done = dryRun ? plan : await carryOut(plan)
    const edits = done.changes.map((change) => (dryRun ? previewChange(change) : describeChange(change, "changed")))
    const lines = [...edits, ...removed(done, dryRun ? "Would remove" : "Removed"), ...done.notes]
    show(args.json, { ...done, changes: done.changes.map((change) => changeData(change, dryRun)) }, lines.join("\n"))
    return done.changes.some(({ problem }) => problem) ? 2 : 0
  },
})

const licences = command({
  meta: { description: "Print the licences of cairn and of everything in its binary", alias: "licenses" },
  async run() {
    print((await import("../setup/licences/embedded")).default.trimEnd())
  },
})

function removed({ service, data, files }: Removal, verb: string): string[] {
  return [service, data, ...files].filter(Boolean).map((path) => `${verb} ${path}`)
}

function show(asJson: boolean | undefined, data: object, text: string): void {
  if (asJson) printJson(data)
  else print(text)
}

export const installCommands: Commands = {
  setup,
  service,
  "self-update": selfUpdate,
  uninstall,
  licences,
  "session-hook": sessionHookCommand,
}
