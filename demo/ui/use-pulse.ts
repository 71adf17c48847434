import { useEffect, useReducer } from 'react';

/** Renders again every so often: most of what the HUD shows changes without an event. */
export function usePulse(everyMs: number): () => void {
  const [, beat] = useReducer((beats: number) => beats + 1, 0);
  useEffect(() => {
    const timer = setInterval(beat, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return beat;
}
