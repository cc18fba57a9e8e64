// Finds the places that a text points at. Stack traces differ by language, but each frame has a path and a line:
//   File "/venv/shop/cart.py", line 12, in total        at Cart.total (/srv/src/cart.js:12:7)
//   at shop.Cart.total(Cart.java:12)                    #0 /srv/Cart.php(12): Cart->total()

export interface Place {
  path: string
  line?: number
  /** The words around it, among which is the function's name. */
  words: string[]
}

const PLACE = /(?<![\w./\\@~-])([\w./\\@~-]*\w\.[a-zA-Z]\w{0,5})(?![\w/\\]|\.\w)(?:(?:", line |:line |:|#L|\()(\d+))?/g
/** Python lists the innermost frame last; the others list it first. */
const OUTERMOST_FIRST = /", line \d+|:\d+: in /
const FRAME = /^\s*(?:File "|at\s|from\s|#\d+\s)|^\s*\S+:\d+(?::\d+)?(?: \+0x\w+|:\s?in .*)?\s*$/

/** Whether a line is a frame of a stack trace, and so says nothing else. */
export function isFrame(text: string): boolean {
  return FRAME.test(text) && placesIn(text, "").some(({ line }) => line !== undefined)
}

/** The frames, innermost first, and the other paths. */
export function findPlaces(lines: string[]): { frames: Place[]; paths: Place[] } {
  const found = lines.map((text, at) => ({ text, isFrame: isFrame(text), places: placesIn(text, lines[at - 1] ?? "") }))
  const traced = found.filter(({ isFrame }) => isFrame)
  const frames = traced.flatMap(({ places }) => places.filter(({ line }) => line !== undefined))
  return {
    frames: traced.some(({ text }) => OUTERMOST_FIRST.test(text)) ? frames.reverse() : frames,
    paths: found.flatMap(({ isFrame, places }) => (isFrame ? [] : places)),
  }
}

function placesIn(text: string, before: string): Place[] {
  return [...text.matchAll(PLACE)].map(([whole, path = "", line]) => {
    const rest = text.replace(whole, " ")
    // Go and Rust name the function on the line above.
    const isAlone = /^\s*(?:at\s)?[\s:\d]*(?:\+0x\w+\s*)?$/.test(rest)
    const words = (isAlone ? before : rest).match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []
    return { path: path.replaceAll("\\", "/"), line: line ? Number(line) : undefined, words }
  })
}
