// Keeps the reader's place, and the keyboard's, when a panel is rewritten or covered.
const CONTROLS = 'a[href], button:enabled, input, select, textarea, summary, [tabindex="0"]';
const isShown = (part) => part.checkVisibility?.({visibilityProperty: true}) ?? part.offsetParent;
const uppermost = (page) => page.querySelector(':scope > .q-cover') ?? page;
const firstShown = (within, selector) => [...within.querySelectorAll(selector)].find(isShown);

const keepFocus = (page) => {
  // The control that has the keyboard, or had it until it was redrawn.
  let held = null;
  const hold = (part) => (held = part)?.focus({preventScroll: true});
  page.addEventListener('focusin', ({target}) => { held = target; });
  page.addEventListener('focusout', ({relatedTarget}) => {
    if (relatedTarget && !page.contains(relatedTarget)) held = null;
  });

  // What a key asks for elsewhere opens in the side panel, so the keyboard follows it there.
  const OPENERS = ':is(.q-masthead, .q-stakes, .q-timeline, .q-docket) [data-do], .q-lenses .q-apart';
  let asking = null;
  page.addEventListener('click', ({target, detail}) => {
    asking = detail ? null : target.closest(OPENERS);
    // Safari does not focus a button that is clicked.
    held = target.closest('button, [role=link]') ?? held;
  });
  page.addEventListener('keydown', ({key, target}) => {
    asking = key === 'Enter' && target.matches('.q-finder input') ? target : null;
  }, true);

  const scrolled = new Map();
  const scroller = (part) => part.dataset?.scroll ?? part.dataset?.leaf;
  page.addEventListener('scroll', ({target}) => {
    if (scroller(target)) scrolled.set(scroller(target), target.scrollTop);
  }, true);

  // Run All leaves the notebook at its last cell, so a new game brings itself into view. Any other
  // page does so only if it is alone, lest it draw the reader away from a game.
  let body;
  const isAlone = () => page.closest('.jp-Notebook')?.querySelectorAll('.q-page').length === 1;
  const showNewScreen = () => {
    const shown = page.querySelector('.q-screen, .q-start');
    const bringIntoView = () => (shown || isAlone()) && page.scrollIntoView({block: 'nearest'});
    if (shown !== body) setTimeout(bringIntoView, 300);
    body = shown;
  };
  showNewScreen();

  // Nothing under a cover can be tabbed to. When it lifts, the keyboard is back where it was.
  let opener = null;
  let covered = false;
  const followCover = () => {
    const cover = page.querySelector(':scope > .q-cover');
    if (Boolean(cover) === covered) return;
    covered = !covered;
    body?.toggleAttribute('inert', covered);
    if (cover) {
      [opener, asking] = [held, null];
      cover.tabIndex = -1;
      hold(cover);
    } else {
      hold(opener);
      [...scrolled.keys()].filter(Number).forEach((leaf) => scrolled.delete(leaf));
    }
  };

  const placed = new WeakSet();
  const keepPlaces = () => {
    for (const part of page.querySelectorAll('[data-scroll], [data-leaf], [role=dialog]')) {
      if (placed.has(part)) continue;
      placed.add(part);
      part.scrollTop = scrolled.get(scroller(part)) ?? 0;
      if (part.dataset.leaf || (held && part.matches('[role=dialog]'))) hold(part);
    }
  };

  const followSheet = (sheet) => {
    if (!sheet || sheet.parentElement.dataset.showing === sheet.dataset.sheet) return;
    sheet.parentElement.dataset.showing = sheet.dataset.sheet;
    sheet.parentElement.scrollTop = 0;
    if (asking) hold(sheet);
    asking = null;
  };

  const isLost = (control) =>
    control && (!control.isConnected || control.disabled || control.closest('.q-absent')) &&
    [control, document.body].includes(document.activeElement);
  const name = ({dataset}) => dataset.do ?? dataset.choose;
  const successor = (lost, top) => {
    const twins = [...top.querySelectorAll('[data-do], [data-choose]')].filter(
      (each) => name(each) === name(lost) && each.tabIndex >= 0 && !each.disabled);
    return twins.find(isShown) ?? firstShown(top, '[data-sheet]') ?? firstShown(top, CONTROLS);
  };

  // ipywidgets gives a slider's handle no name.
  const nameSliders = () => {
    for (const handle of page.querySelectorAll('.q-scrubber [role=slider]')) {
      handle.ariaLabel = handle.closest('.q-scrubber').querySelector('label').textContent;
    }
  };

  let due = false;
  const settle = () => {
    due = false;
    showNewScreen();
    followCover();
    keepPlaces();
    nameSliders();
    followSheet(uppermost(page).querySelector('[data-sheet]'));
    if (isLost(held)) hold(successor(held, uppermost(page)) ?? held);
  };
  // Once a frame: reading the layout after each pane's change would make the browser redo it.
  new MutationObserver(() => {
    due ||= Boolean(requestAnimationFrame(settle));
  }).observe(page, {childList: true, subtree: true, attributeFilter: ['disabled']});
  nameSliders();
};
