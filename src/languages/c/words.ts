const words = (list: string): string[] => list.trim().split(/\s+/)

/** The part that a reserved or well-known word plays in a declaration. */
export type WordClass = "type" | "tag" | "specifier" | "keyword" | "annotation" | "typeof" | "asm"

const CLASSES: Record<WordClass, string> = {
  type: "void char short int long float double signed unsigned bool _Bool auto __int128",
  tag: "struct union enum class",
  specifier: `const volatile static extern inline register typedef virtual explicit friend mutable constexpr consteval
    constinit thread_local typename`,
  keyword: `if else for while do switch case default return goto break continue sizeof alignof __alignof__ _Alignof _Generic
    static_assert _Static_assert __try __except __finally`,
  typeof: "typeof __typeof __typeof__ typeof_unqual",
  asm: "asm __asm __asm__",
  // Those that could not be told from a type or a name by their place alone.
  annotation: `__attribute__ __attribute __declspec __pragma _Pragma alignas _Alignas _Noreturn _Thread_local __thread
    __extension__ __inline __inline__ __forceinline __restrict __restrict__ restrict __volatile__ __const __signed__
    _Complex __cdecl __stdcall __fastcall WINAPI CALLBACK APIENTRY _Nullable _Nonnull __user __kernel __iomem __percpu
    __rcu __force __bitwise __init __exit __initdata __initconst __packed __aligned __printf __scanf __maybe_unused
    __always_unused __always_inline __must_check __weak __read_mostly __randomize_layout __free __cleanup __counted_by
    ____cacheline_aligned ____cacheline_aligned_in_smp asmlinkage noinline noinline_for_stack noinstr notrace`,
}
const CPP_KEYWORDS = `new delete throw try catch using namespace template operator public private protected this
  noexcept override final requires concept decltype co_await co_return co_yield and or not xor typeid`

const entries = Object.entries(CLASSES).flatMap(([kind, list]) =>
  words(list).map((word) => [word, kind as WordClass] as const),
)

export const C_WORDS = new Map(entries.filter(([word]) => word !== "class"))
export const CPP_WORDS = new Map([...entries, ...words(CPP_KEYWORDS).map((word) => [word, "keyword"] as const)])

/** How much a word looks like a macro rather than a type or a name, from 0 to 2. */
export function macroLikeness(word: string): number {
  if (word.startsWith("__")) return /^__(?:[us]|[lb]e)\d+$|_t$/.test(word) ? 0 : 2
  if (/^_[A-Z]\w*_$/.test(word)) return 2
  if (word.length < 2 || /[a-z]/.test(word)) return 0
  return word.includes("_") ? 2 : 1
}
