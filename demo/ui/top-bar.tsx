import type { GameAudio } from 'gloam/audio';
import type { ReactElement } from 'react';
import type { Session } from '../game/session.js';
import { crowdStage, MANOR, type Stage } from '../game/stages.js';
import { togglePause } from './use-keys.js';
import { usePulse } from './use-pulse.js';

interface Props {
  readonly session: Session;
  readonly audio: GameAudio;
  readonly isInspecting: boolean;
  onInspect(isInspecting: boolean): void;
  onStage(stage: Stage): void;
  onFiles(files: File[]): void;
}

function Choice({ isOn, onClick, children }: { isOn: boolean; onClick(): void; children: string }): ReactElement {
  return (
    <button type="button" aria-pressed={isOn} onClick={onClick}>
      {children}
    </button>
  );
}

export function TopBar({ session, audio, isInspecting, onInspect, onStage, onFiles }: Props): ReactElement {
  const refresh = usePulse(250);
  const { stage, pilot, name, game } = session;
  const isMuted = audio.isMuted('master');
  const then = (act: () => void) => () => {
    act();
    refresh();
  };
  return (
    <header className="top">
      <h1>Gloam</h1>
      <p className="now">
        {name} · seed {game.world.seed}
      </p>
      <fieldset aria-label="Level">
        <Choice isOn={stage === MANOR} onClick={() => onStage(MANOR)}>
          Manor
        </Choice>
        <Choice isOn={stage.crowd !== undefined} onClick={() => onStage(crowdStage())}>
          Crowd
        </Choice>
        <label className="file">
          Open a map…
          <input
            type="file"
            multiple
            onChange={({ target }) => {
              onFiles([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </label>
      </fieldset>
      <fieldset aria-label="Who plays">
        <Choice isOn={pilot === 'bot'} onClick={then(() => session.setPilot('bot'))}>
          Bot
        </Choice>
        <Choice isOn={pilot === 'you'} onClick={then(() => session.setPilot('you'))}>
          You
        </Choice>
      </fieldset>
      <button type="button" onClick={then(() => audio.setMuted('master', !isMuted))}>
        {isMuted ? 'Unmute' : 'Mute'}
      </button>
      <button type="button" disabled={session.time.paused} onClick={() => togglePause(session)}>
        Menu
      </button>
      <fieldset aria-label="Side panel">
        <Choice isOn={!isInspecting} onClick={() => onInspect(false)}>
          Charts
        </Choice>
        <Choice isOn={isInspecting} onClick={() => onInspect(true)}>
          Inspector
        </Choice>
      </fieldset>
    </header>
  );
}
