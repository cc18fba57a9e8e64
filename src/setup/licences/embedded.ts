/** `build.ts` replaces this module with the notices of what it bundled. */
export default "This cairn runs from source and bundles nothing. Build it, and ask the binary." as string
