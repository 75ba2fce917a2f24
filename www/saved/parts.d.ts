declare module "virtual:saved-parts" {
  /** The address of each part of a saved file, by its name. The script comes first. */
  const parts: Record<string, string>;
  export default parts;
}
