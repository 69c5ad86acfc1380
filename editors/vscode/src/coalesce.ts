const quietMs = 200;

/** Returns a function that runs a refresh once its calls pause, so that typing costs one and not one a key. */
export function coalesce(refresh: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, quietMs);
  };
}
