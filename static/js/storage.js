/** A browser may forbid its storage, or have none left. The page must work all the same, so that gives null. */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
