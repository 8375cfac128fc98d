// These functions run in the browser, from their own text. They may use only each other and the browser's globals,
// and hold no named inner function, which a compiler may wrap in a helper of its own.

/** The little of the DOM that is used here. The "dom" library would change the types of every other file. */
interface Part {
  readonly id: string;
  readonly parentElement: Part | null;
  readonly offsetHeight: number;
  readonly offsetWidth: number;
  innerHTML: string;
  textContent: string;
  className: string;
  scrollLeft: number;
  scrollTop: number;
  open: boolean;
  contains(other: Part | null): boolean;
  focus(options: { preventScroll: boolean }): void;
  getAttribute(name: string): string | null;
  getBoundingClientRect(): { top: number; left: number };
  querySelector(selector: string): Part | null;
  querySelectorAll(selector: string): Iterable<Part>;
}
declare const document: Part & { hidden: boolean; activeElement: Part | null };
declare const location: { href: string };
declare const DOMParser: new () => { parseFromString(text: string, type: string): Part };
declare function addEventListener(type: 'keydown', listener: (event: { key: string }) => void): void;
declare function getSelection(): { isCollapsed: boolean; anchorNode: Part | null };

function replaceRegion(region: Part, markup: string): void {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const opened = new Set([...region.querySelectorAll('details[open]')].map(({ id }) => id));
  const scrolls = [...region.querySelectorAll('.scroll')].map((box) => [box.scrollLeft, box.scrollTop] as const);
  region.innerHTML = markup;
  for (const details of region.querySelectorAll('details')) details.open = opened.has(details.id);
  for (const [index, box] of [...region.querySelectorAll('.scroll')].entries())
    [box.scrollLeft, box.scrollTop] = scrolls[index] ?? [0, 0];
  if (focused === null) return;
  const twin = [...region.querySelectorAll('a, summary, [tabindex]')].find(
    (part) => identityOf(part) === identityOf(focused),
  );
  twin?.focus({ preventScroll: true });
}

function identityOf(part: Part): string | undefined {
  return part.getAttribute('href') ?? (part.id || part.parentElement?.id);
}

function isInUse(region: Part): boolean {
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && region.contains(selection.anchorNode);
  return isSelected || region.querySelector('details[open] form') !== null;
}

async function refresh(shown: Map<Part, string>): Promise<void> {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (!response.ok) throw new Error(page.querySelector('h1')?.textContent ?? response.statusText);
  for (const [region, before] of shown) {
    const markup = page.querySelector(`#${region.id}`)?.innerHTML;
    if (markup === undefined || markup === before || isInUse(region)) continue;
    replaceRegion(region, markup);
    shown.set(region, markup);
  }
}

/** A large diagram starts at the present position. */
function showPosition(): void {
  const box = document.querySelector('#canvas');
  const position = box?.querySelector('.d-at');
  if (!box || !position) return;
  box.scrollTop = position.getBoundingClientRect().top - box.getBoundingClientRect().top - box.offsetHeight / 2;
  box.scrollLeft = position.getBoundingClientRect().left - box.getBoundingClientRect().left - box.offsetWidth / 2;
}

function foldOnEscape({ key }: { key: string }): void {
  const action = document.querySelector('.action[open]');
  if (key !== 'Escape' || action === null) return;
  action.open = false;
  action.querySelector('summary')?.focus({ preventScroll: true });
}

async function keepLive(): Promise<void> {
  const lamp = document.querySelector('#lamp');
  const shown = new Map([...document.querySelectorAll('[data-live]')].map((region) => [region, region.innerHTML]));
  if (lamp === null || shown.size === 0) return;
  showPosition();
  addEventListener('keydown', foldOnEscape);
  for (let state = 'Live'; ;) {
    if (lamp.textContent !== state) lamp.textContent = state;
    lamp.className = state === 'Live' ? 'completed' : 'frozen';
    await new Promise((resolve) => setTimeout(resolve, 1500));
    if (document.hidden) continue;
    state = await refresh(shown).then(
      () => 'Live',
      (error: Error) => `Not updating: ${error instanceof TypeError ? 'no connection' : error.message}`,
    );
  }
}

const PARTS = [replaceRegion, identityOf, isInUse, refresh, showPosition, foldOnEscape, keepLive];

/** Keeps each `data-live` region of a page up to date. */
export const LIVE_SCRIPT = `${PARTS.map(String).join('\n')}\n${keepLive.name}();`;
