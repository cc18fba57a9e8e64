import { href, type Page } from "./route"

/** A folder's path, each part of which leads to `page` for that folder. */
export function Crumbs({ page, project, path }: { page: Page; project: string; path?: string }) {
  const folders = path ? path.split("/") : []
  return (
    <h1 class="crumbs">
      <a href={href(page, { project })}>{project}</a>
      {folders.map((folder, at) => (
        <a key={at} href={href(page, { project, path: folders.slice(0, at + 1).join("/") })}>
          {folder}
        </a>
      ))}
    </h1>
  )
}
