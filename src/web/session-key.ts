/** Names the page's half of a session: the meta tag that delivers it, its place in storage, and its request header. */
export const SESSION_KEY = "x-cairn-session"
