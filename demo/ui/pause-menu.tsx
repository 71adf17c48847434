import type { Channel, GameAudio } from 'gloam/audio';
import { type ReactElement, useReducer } from 'react';
import { downloadRecording, saveGame } from '../files/sessions.js';
import { resume } from '../game/actions.js';
import type { Session } from '../game/session.js';

const CHANNELS: readonly (readonly [Channel, string])[] = [
  ['master', 'Master'],
  ['sfx', 'Effects'],
  ['ambience', 'Ambience'],
  ['music', 'Music'],
  ['dialogue', 'Voices'],
];

export interface MenuProps {
  readonly session: Session;
  readonly audio: GameAudio;
  onLoad(): void;
  onRestart(): void;
}

export const takeFocus = (element: HTMLElement | null): void => element?.focus();

export function PauseMenu({ session, audio, onLoad, onRestart }: MenuProps): ReactElement {
  const [, changed] = useReducer((changes: number) => changes + 1, 0);
  return (
    <section className="card" aria-label="Paused">
      <h2>Paused</h2>
      <div className="buttons">
        <button type="button" className="primary" ref={takeFocus} onClick={() => resume(session.game)}>
          Resume
        </button>
        <button type="button" onClick={() => saveGame(session)}>
          Save
        </button>
        <button type="button" onClick={onLoad}>
          Load
        </button>
        <button type="button" onClick={onRestart}>
          New game
        </button>
      </div>
      {CHANNELS.map(([channel, name]) => (
        <label key={channel} className="slider">
          {name}
          <input
            type="range"
            aria-label={name}
            step={5}
            value={Math.round(100 * audio.volume(channel))}
            onChange={({ target }) => {
              audio.setVolume(channel, target.valueAsNumber / 100);
              changed();
            }}
            onPointerUp={() => audio.play(channel === 'dialogue' ? 'whisper' : 'click')}
          />
          <b>{Math.round(100 * audio.volume(channel))}</b>
        </label>
      ))}
      <button type="button" onClick={() => downloadRecording(session)}>
        Download this run as a recording
      </button>
    </section>
  );
}
