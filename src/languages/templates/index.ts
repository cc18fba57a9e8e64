import type { Language } from "../language"
import { blade } from "./blade"
import { COMPONENTS } from "./components"
import { erb } from "./erb"
import { html, jinja } from "./pages"
import { razor } from "./razor"

export const TEMPLATES: Language[] = [...COMPONENTS, razor, erb, blade, html, jinja]
