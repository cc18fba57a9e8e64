import { manifestJson } from "./manifest"

export default manifestJson()
