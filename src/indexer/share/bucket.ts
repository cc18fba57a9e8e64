export interface StoredObject {
  key: string
  bytes: number
  modifiedAt: number
}

/** Objects by key. One that is being written, or whose writer died, is not seen. */
export interface Bucket {
  list(prefix: string): AsyncIterable<StoredObject[]>
  read(key: string): AsyncIterable<Uint8Array>
  write(key: string, content: Blob, onProgress: (bytes: number) => void): Promise<void>
  /** It is no error if there is none. */
  remove(key: string): Promise<void>
}
