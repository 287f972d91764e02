declare module "*?page" {
  /** The files to inject for a content script, in order. */
  const files: string[];
  export default files;
}
