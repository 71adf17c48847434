// Whatever covers the game: the HUD, the menus, the cutscene, death and escape.
import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { bandage, respawn } from '../game/actions.js';
import { type Belonging, carried } from '../game/belongings.js';
import type { Session } from '../game/session.js';
import { Hud } from './hud.js';
import { type MenuProps, PauseMenu, takeFocus } from './pause-menu.js';
import { usePulse } from './use-pulse.js';

const BOT_RESTS_MS = 6000;
const GOODS: readonly (readonly [Belonging, string, string])[] = [
  ['seal', 'Seals', 'Three of them open the way out.'],
  ['cartridge', 'Cartridges', 'Loud. They only slow the stalker.'],
  ['bottle', 'Bottles', 'Guards go to see what broke.'],
  ['bandage', 'Bandages', 'Each mends half your health.'],
];

function Inventory({ session: { game, time } }: { session: Session }): ReactElement {
  return (
    <section className="card" aria-label="Inventory">
      <h2>Pockets</h2>
      <ul>
        {GOODS.map(([kind, name, use]) => (
          <li key={kind}>
            <b className="count">{carried(game.player, kind)}</b>
            <span>
              {name} <small>{use}</small>
            </span>
            {kind === 'bandage' && (
              <button type="button" disabled={time.paused} onClick={() => bandage(game)}>
                Use
              </button>
            )}
          </li>
        ))}
      </ul>
      <p>
        The house does not wait. <kbd>I</kbd> closes.
      </p>
    </section>
  );
}

function Escaped({ session, onRestart }: MenuProps): ReactElement {
  const { world, player } = session.game;
  const isBot = session.pilot === 'bot';
  const seconds = Math.round(world.timeMs / 1000);
  const playAgain = useEffectEvent(onRestart);
  useEffect(() => {
    const timer = isBot ? setTimeout(playAgain, BOT_RESTS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isBot]);
  return (
    <section className="card ending" aria-label="Escaped">
      <h2>{isBot ? 'The bot got out' : 'You got out'}</h2>
      <p>
        It took {Math.floor(seconds / 60)} min {seconds % 60} s. The director’s verdict on the style:{' '}
        <strong>{player.playstyle}</strong>.
      </p>
      <button type="button" className="primary" ref={isBot ? null : takeFocus} onClick={onRestart}>
        Play again
      </button>
    </section>
  );
}

function cover(props: MenuProps): ReactElement | undefined {
  const { session } = props;
  const { game, time, pilot } = session;
  if (time.paused) return undefined;
  if (game.world.phase === 'Paused') return <PauseMenu {...props} />;
  if (game.world.phase === 'GameOver') return <Escaped {...props} />;
  if (game.player.state === 'InInventory') return <Inventory session={session} />;
  if (game.world.phase === 'Cutscene')
    return (
      <section className="letterbox" aria-label="Cutscene">
        <p>
          The seal comes away in your hand. Somewhere in the dark, something lifts its head.
          {pilot === 'you' && <small className="skip">Space skips</small>}
        </p>
      </section>
    );
  if (!game.player.isDead) return undefined;
  return (
    <section className="card ending dead" aria-label="Dead">
      <h2>The house keeps you</h2>
      <button type="button" className="primary" onClick={() => respawn(game)}>
        Wake at the way out <kbd>Space</kbd>
      </button>
    </section>
  );
}

export function Screens(props: MenuProps): ReactElement {
  usePulse(100);
  return (
    <>
      <Hud session={props.session} audio={props.audio} />
      {cover(props)}
    </>
  );
}
