import type { BlockSyntax } from "./braces"

const C_COMMENT_LINE = /^\s*(\/\/|\/\*|\*)/

export const PROTOBUF: BlockSyntax = {
  noise: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'/g,
  commentLine: C_COMMENT_LINE,
  byLine: true,
  heads: [
    { pattern: /^message\s+(\w+)/, kind: "struct" },
    { pattern: /^enum\s+(\w+)/, kind: "enum" },
    { pattern: /^service\s+(\w+)/, kind: "interface" },
    { pattern: /^rpc\s+(\w+)/, kind: "method" },
    { pattern: /^oneof\s+(\w+)/, kind: "field" },
    {
      pattern: /^(?!option\b)(?:\w+\s+)?(?:[\w.]+\s|map\s*<[^>]*>)\s*(\w+)\s*=/,
      kind: "field",
      inside: ["struct", "field"],
    },
    { pattern: /^(\w+)\s*=/, kind: "variant", inside: ["enum"] },
  ],
}

export const GRAPHQL: BlockSyntax = {
  noise: /#.*|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?/g,
  commentLine: /^\s*#/,
  byLine: true,
  heads: [
    { pattern: /^(?:extend\s+)?(?:type|input)\s+(\w+)/, kind: "struct", inside: ["top"] },
    { pattern: /^(?:extend\s+)?interface\s+(\w+)/, kind: "interface", inside: ["top"] },
    { pattern: /^(?:extend\s+)?enum\s+(\w+)/, kind: "enum", inside: ["top"] },
    { pattern: /^(?:union|scalar)\s+(\w+)/, kind: "type", inside: ["top"] },
    { pattern: /^(?:query|mutation|subscription|fragment|directive)\s+(@?\w+)/, kind: "function", inside: ["top"] },
    { pattern: /^(\w+)\s*[(:]/, kind: "field", inside: ["struct", "interface"] },
    { pattern: /^(\w+)/, kind: "variant", inside: ["enum"] },
  ],
}

export const HCL: BlockSyntax = {
  noise:
    /(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)|<<-?(\w+)\n[\s\S]*?(?:\n[ \t]*\1\b|$)|"(?:\\.|\$\{[^}\n]{0,200}\}|[^"\\\n])*"?/g,
  commentLine: /^\s*(#|\/\/)/,
  byLine: true,
  heads: [
    { pattern: /^variable\s+"?([\w-]+)/, kind: "variable", inside: ["top"] },
    { pattern: /^(locals)\s*\{/, kind: "module", inside: ["top"] },
    {
      pattern: /^(?:resource\s+"?)?([\w-]+)"?(?:\s+"?([\w./*-]+)"?)?(?:\s+"?([\w-]+)"?)?\s*\{$/,
      kind: "section",
      inside: ["top"],
    },
    { pattern: /^([\w-]+)\s*=/, kind: "key", inside: ["top", "module"] },
  ],
}

export const CSS: BlockSyntax = {
  noise: /\/\*[\s\S]*?(?:\*\/|$)|(?<![:\w/(])\/\/.*|"(?:\\.|[^"\\\n])*"?|(?<!\\)'(?:\\.|[^'\\\n])*'/g,
  commentLine: C_COMMENT_LINE,
  heads: [
    { pattern: /^@(?:mixin|function)\s+([\w-]+)/, kind: "function" },
    { pattern: /^(--[\w-]+)\s*:/, kind: "variable" },
    { pattern: /^([$@][\w-]+)\s*:/, kind: "variable", inside: ["top"] },
    { pattern: /^(?!from\b|to\b|\d|@(?:if|else|each|for|include)\b)([^{]*[^{#])\{$/, kind: "section" },
  ],
}
