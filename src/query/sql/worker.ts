export async function runSqlWorker(): Promise<void> {}
