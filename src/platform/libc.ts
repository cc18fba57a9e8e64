import { dlopen, type FFIFunction, type Library, type Pointer, read } from "bun:ffi"

const CANDIDATES =
  process.platform === "darwin"
    ? ["/usr/lib/libSystem.B.dylib"]
    : ["libc.so.6", `/lib/ld-musl-${process.arch === "arm64" ? "aarch64" : "x86_64"}.so.1`]

export function openLibc<Functions extends Record<string, FFIFunction>>(
  functions: Functions,
): Library<Functions>["symbols"] {
  let failure: unknown
  for (const name of CANDIDATES) {
    try {
      return dlopen(name, functions).symbols
    } catch (error) {
      failure = error
    }
  }
  throw failure
}

// Found up front, since opening a library may itself change errno.
const errnoAddress = (
  process.platform === "darwin"
    ? openLibc({ __error: { returns: "ptr" } }).__error()
    : openLibc({ __errno_location: { returns: "ptr" } }).__errno_location()
) as Pointer

export function errno(): number {
  return read.i32(errnoAddress)
}

/** Has the kernel kill this process when its parent dies, even in the middle of a long computation. */
export function dieWithParent(): void {
  if (process.platform !== "linux") return
  const PR_SET_PDEATHSIG = 1
  const SIGKILL = 9
  openLibc({ prctl: { args: ["i32", "u64"], returns: "i32" } }).prctl(PR_SET_PDEATHSIG, SIGKILL)
}

/** The id of a process's session, unless the process is gone or the system will not tell. */
export function sessionOf(pid: number): number | undefined {
  const session = openLibc({ getsid: { args: ["i32"], returns: "i32" } }).getsid(pid)
  return session < 0 ? undefined : session
}
