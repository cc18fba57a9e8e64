import { termsOf } from "../../platform/words"

const terms = (text: string): string[][] => text.split(/[,\n]/).map(termsOf)

/** Words that shape a question, and say nothing of its subject. */
const FILLER = new Set(
  `a about actually after again all also an and another any anything are as at be because been before being between both
  but by can cannot code could did do does doesn doing don done each else even ever for from get gets getting give given
  gives go goes got had happen happens has have how i if in instead into is isn it its just like little made make makes
  many may me might more much must my no not of off on once one only or other our out over own rather really same shall
  should so some something such than that the their them then there these they thing this those through to too turn
  turned turns under until up upon us use used uses using very via want was way we were what when whenever where whether
  which while who whose why will with within without work worked works would you your`.split(/\s+/),
)

export function isFiller(word: string): boolean {
  return FILLER.has(word.toLowerCase())
}

/** Words that reports and searches use of any code. */
const VAGUE = new Set(
  termsOf(`handle implementation internals logic support general helper utility functionality mechanism fix bug issue
  problem crash fail incorrect correctly properly wrong unexpected expected actual behavior behaviour reproduce example
  following seems think please thanks version currently possible need try see look`),
)

export function isVague(term: string): boolean {
  return VAGUE.has(term)
}

/** Whether a file of this name, less its extension, is known by the name of its folder. */
export function standsForFolder(stem: string): boolean {
  return ["index", "__init__", "mod"].includes(stem)
}

/** How code shortens words, and forms that the stemmer does not bring together. */
export const ABBREVIATIONS = terms(`
  address addr, allocate alloc, argument arg, attribute attr, authenticate auth, authorization auth, buffer buf
  calculate calc, callback cb, certificate cert, character char, column col, command cmd, compare cmp, connection conn
  configuration config conf cfg, context ctx, count cnt, current cur, database db, declaration decl, definition def
  delete del, dependency dep, destination dest dst, dictionary dict, difference diff, directory dir, document doc
  element elem, environment env, error err, execute exec, expression expr, extension ext, format fmt, function func fn
  header hdr, hexadecimal hex, identifier id, image img, implementation impl, index idx, information info
  initialize init, integer int, iterator iter, length len, library lib, maximum max, memory mem, message msg
  millisecond ms millis, minimum min, number num, object obj, operation op, option opt, package pkg, packet pkt
  parameter param, password passwd pwd, pointer ptr, position pos, previous prev, reference ref, repository repo
  request req, response res resp, separator sep, sequence seq, source src, specification spec, statement stmt
  statistics stats, string str, synchronize sync, temporary temp tmp, transaction txn tx, utility util, value val
  variable var, colour color, behaviour behavior, children child, indices index, broken break, built build
  caught catch, chosen choose, drawn draw, found find, held hold, hidden hide, kept keep, lost lose, sent send
  shown show, stolen steal, taken take, thrown throw, written wrote write, woken wake, bound bind, resolution resolve
  validation validator, registration register, cancellation cancel, creation create, websocket ws`)

/** Words that programmers use for one another. */
export const SYNONYMS = terms(`
  create build construct new generate, delete remove drop discard erase, evict prune purge expire cleanup
  check validate verify ensure, find search lookup locate resolve, choose select pick decide determine
  calculate compute estimate measure, parse decode deserialize unmarshal, encode serialize marshal
  send write emit transmit, receive read recv, fetch download retrieve load, save store persist write
  start begin launch open, stop close shutdown terminate, cancel abort interrupt, finish complete end done
  error fail exception, throw raise, reject refuse deny forbid, allow permit accept, change modify update edit
  convert transform translate, split divide chunk, join merge combine concatenate, copy clone duplicate
  move rename, skip ignore exclude, draw render paint print display show, detect notice discover recognize
  folder directory, wait sleep block delay, timeout deadline expire, retry attempt, limit maximum cap bound
  login authenticate, space whitespace blank, size length width, old stale expired obsolete outdated
  cycle circular cyclic loop, run execute invoke, sort order rank, add insert append, replace substitute
  shorten truncate trim crop cut, walk traverse visit iterate, hash digest checksum, setting option configuration
  equal same identical, nested depth recursive, big large, reuse pool cache, watch monitor observe poll`)
