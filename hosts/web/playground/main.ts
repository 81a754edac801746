// Starts the playground, and wires up the ways in which a file or a blueprint gets into it.

import { App } from './app';
import { byId } from './dom';
import { Engine } from './engine';
import { CIRCUITS } from './examples';
import { Gallery } from './gallery';
import { complain } from './messages';

async function start(): Promise<void> {
  const engine = new Engine();
  const art = await engine.run((jobs) => Promise.all([jobs.constants(), jobs.atlas()]));
  engine.stop();
  const app = new App(...art);
  wireGallery(app);
  wirePasting(app);
  wireFiles(app);
  await app.resume();
}

function wireGallery(app: App): void {
  const gallery = new Gallery(
    (example) => void app.openExample(example),
    (work) => void app.openWork(work),
  );
  byId('show-gallery').onclick = async () => {
    await app.settle();
    await gallery.show().catch(complain('The gallery is not whole.'));
  };
  // A click beside a dialog closes it.
  for (const dialog of document.querySelectorAll('dialog')) dialog.setAttribute('closedby', 'any');
}

function wirePasting(app: App): void {
  const field = byId('paste-text', HTMLTextAreaElement);
  byId('show-paste').onclick = () => {
    byId('paste', HTMLDialogElement).showModal();
    field.select();
  };
  byId('try-example').onclick = () => app.openExample(CIRCUITS);
  byId('paste-form').onsubmit = (event) => {
    event.preventDefault();
    void app.openText(field.value, true);
  };
  // A book has megabytes in one word, and laying that out in the field would freeze the page.
  field.onpaste = (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (text.length < 20_000) return;
    event.preventDefault();
    void app.openText(text, true);
  };
}

function wireFiles(app: App): void {
  const picker = byId('file', HTMLInputElement);
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) void app.openFile(file, file.name);
    picker.value = '';
  };
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => {
    document.body.classList.remove('dropping');
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData('text/plain')];
    if (file) void app.openFile(file, file.name);
    else if (text) void app.openText(text);
  });
}

start().catch(complain('The playground cannot start here.'));
