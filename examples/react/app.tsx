import { useMachine } from '@xstate/react';
import { feed } from 'gloam/streams';
import { useEffect, useRef } from 'react';
import { guardMachine, STUN } from './guard.js';
import { guardEvents, LAMP_RANGE } from './senses.js';

const COLOURS: Record<string, string> = { calm: '#7fb08a', alert: '#e6b450', engaged: '#e5605a' };

export function App() {
  const [guard, send, actor] = useMachine(guardMachine);
  const yard = useRef<SVGSVGElement>(null);

  useEffect(() => {
    const subscription = yard.current && guardEvents(yard.current).subscribe(feed(actor));
    return () => subscription?.unsubscribe();
  }, [actor]);

  const [group, mode] =
    typeof guard.value === 'string' ? [guard.value, guard.value] : Object.entries(guard.value).flat();
  return (
    <main>
      <h1>One machine, no world</h1>
      <p>Creep into the lamplight with your pointer, come close, and then slip away.</p>
      <svg ref={yard} viewBox="-10 -6 20 12" role="img" aria-label="The yard">
        <circle r={LAMP_RANGE} fill="#f5d98a" opacity={0.16} />
        <circle r={0.6} fill={COLOURS[String(group)] ?? '#8a8fa3'} />
      </svg>
      <p className="status">
        The guard is <output>{mode}</output>
        <button type="button" onClick={() => send(STUN)}>
          Stun the guard
        </button>
      </p>
    </main>
  );
}
