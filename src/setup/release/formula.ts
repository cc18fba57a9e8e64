import { type Manifest, type Target, versionFolder } from "./layout"

const SYSTEMS = { macos: "darwin", linux: "linux" }
const PROCESSORS = { arm: "arm64", intel: "x64" }

/** The tap's formula. Homebrew has no musl platform. */
export function renderFormula({ version, archives }: Manifest, releaseUrl: string): string {
  const platforms = Object.entries(SYSTEMS).flatMap(([system, os]) => {
    const blocks = Object.entries(PROCESSORS).flatMap(([processor, arch]) => {
      const archive = archives[`${os}-${arch}` as Target]
      if (!archive) return []
      const url = `${releaseUrl}/${versionFolder(version)}/${archive.file}`
      return `    on_${processor} do\n      url "${url}"\n      sha256 "${archive.sha256}"\n    end\n`
    })
    return blocks.length > 0 ? `  on_${system} do\n${blocks.join("")}  end\n\n` : []
  })
  return `class Cairn < Formula
  desc "Code index for coding agents: text search, symbols and a call graph"
  homepage "${releaseUrl.replace(/\/releases$/, "")}"
  version "${version}"
  license "MIT"

${platforms.join("")}  def install
    bin.install "cairn"
    doc.install Dir["licenses/*"]
    generate_completions_from_executable(bin/"cairn", "completions")
  end

  def caveats
    "Connect your agents with: cairn setup"
  end

  service do
    run [opt_bin/"cairn", "serve"]
    keep_alive crashed: true
    log_path var/"log/cairn.log"
    error_log_path var/"log/cairn.log"
  end

  test do
    ENV["CAIRN_HOME"] = (testpath/"data").to_s
    ENV["CAIRN_PORT"] = "0"
    (testpath/"shop/cart.py").write "def total():\\n    return 1\\n"
    assert_match version.to_s, shell_output("#{bin}/cairn --version")
    assert_match "cart.py:1", shell_output("#{bin}/cairn find total --project #{testpath}/shop")
    system bin/"cairn", "daemon", "stop"
  end
end
`
}
