import { render } from "preact"

render(<h1>cairn</h1>, document.body)
