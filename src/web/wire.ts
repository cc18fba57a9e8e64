/** Names the page's half of a session: the meta tag that delivers it, its place in storage, and its request header. */
export const SESSION_KEY = "x-cairn-session"

/** What the page calls itself, so that its own polling stays out of the activity that it shows. */
export const DASHBOARD_CLIENT = "dashboard"
