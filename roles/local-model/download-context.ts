/** What every slow step takes: a way to be cancelled, and a way to say what it is doing. */
export interface DownloadContext {
  signal: AbortSignal;
  onProgress(text: string): void;
}
