import { useEffect } from 'react';
import { pause, resume } from '../game/actions.js';
import { MOVES } from '../game/controls.js';
import type { Session } from '../game/session.js';

/** Whether the element with the focus has its own use for this key. */
function isTaken({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog')) return true;
  if (code === 'Escape') return target.closest('.side') !== null;
  if (target.closest('input, select, textarea, [contenteditable]')) return true;
  if (code === 'Space' || code === 'Enter') return target.closest('button, a, summary, .side') !== null;
  return code.startsWith('Arrow') && target.closest('.side') !== null;
}

export function togglePause({ game, time }: Session): void {
  // A command given in the past would drop the recorded future.
  if (time.paused) return;
  if (game.world.phase === 'Paused') resume(game);
  else pause(game);
}

export function useKeys(session: Session, togglePanel: () => void): void {
  useEffect(() => {
    const { game, controls, time } = session;
    function press(event: KeyboardEvent): void {
      const { code } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      if (code === 'Backquote' && !event.repeat) togglePanel();
      else if (code === 'Escape' && !event.repeat) {
        if (game.player.group === 'menu' && game.world.phase !== 'Paused' && !time.paused)
          game.player.complete(game.player.state);
        else togglePause(session);
      } else if (time.paused) {
        if (code in MOVES) session.say({ kind: 'refusal', text: 'Time is held. Resume it in the inspector to play.' });
      } else if (game.world.phase !== 'Paused') {
        if (code in MOVES) {
          if (session.pilot === 'bot') session.setPilot('you');
          document.querySelector<HTMLElement>('.stage canvas')?.focus();
        }
        if ((session.pilot === 'you' || code.startsWith('Shift')) && controls.press(code)) event.preventDefault();
      }
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('keydown', press, { signal });
    addEventListener('keyup', ({ code }) => controls.release(code), { signal });
    addEventListener('mouseup', ({ button }) => controls.release(`Mouse${button}`), { signal });
    addEventListener('blur', controls.releaseAll, { signal });
    return () => listening.abort();
  }, [session, togglePanel]);
}
