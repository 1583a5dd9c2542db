// The dialog's static HTML. Text from a link, a file or the game is never inserted as HTML.

export const MARKUP = `
<div>
  <header>
    <h2 id="sharing-title" data-translate>Share</h2>
    <p data-part="pad-hint" hidden data-translate>Any pad button closes</p>
    <button data-part="close" aria-label="Close" data-translate>×</button>
  </header>
  <p data-part="problem" role="alert" hidden></p>
  <section data-part="feedback">
    <h3 data-translate>Tell the author</h3>
    <p data-translate>Found a bug, got stuck or had an idea? A report shows what happened.</p>
    <div class="row"><button data-part="show-report" data-translate>Write a report…</button></div>
  </section>
  <section data-part="play">
    <h3 data-translate>Invite a player</h3>
    <p data-part="play-about" data-translate>This link opens the game with the same seed, controls
      and settings.</p>
    <div class="row">
      <input data-part="play-link" aria-label="Link to play" readonly data-translate>
      <button data-part="play-copy" class="main" aria-label="Copy the link to play"
        data-translate>Copy</button>
    </div>
    <p data-part="play-status" role="status"></p>
  </section>
  <section data-part="replay">
    <h3 data-translate>Send a replay</h3>
    <p data-part="replay-about"></p>
    <div data-part="personal">
      <p id="sharing-personal" data-translate>The replay includes this saved text. Send it only if
        you agree to share the text too.</p>
      <pre data-part="personal-text" tabindex="0" role="region" aria-labelledby="sharing-personal"></pre>
    </div>
    <div class="row">
      <input data-part="replay-link" aria-label="Link to the replay" readonly data-translate>
      <button data-part="replay-copy" aria-label="Copy the link to the replay"
        data-translate>Copy</button>
      <button data-part="save" data-translate>Save file</button>
    </div>
    <p data-part="replay-status" role="status"></p>
  </section>
  <section data-part="open">
    <h3 data-translate>Open a link or a replay</h3>
    <p data-translate>This starts the game again. You can also drop a replay or a report on the page.</p>
    <form data-part="paste" class="row">
      <input data-part="pasted" aria-label="Link to open" placeholder="Paste a link" required
        autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go" data-translate>
      <button data-translate>Open</button>
      <button data-part="choose" type="button" aria-label="Choose a replay file"
        data-translate>File…</button>
    </form>
    <input data-part="file" type="file" hidden>
    <div class="row" data-part="leave"><button data-translate>Play without this link</button></div>
  </section>
</div>`;

export const REPORT_MARKUP = `
<div>
  <header>
    <h2 id="sharing-title" data-translate>Tell the author</h2>
    <p data-part="pad-hint" hidden data-translate>Any pad button closes</p>
    <button data-part="close" aria-label="Close" data-translate>×</button>
  </header>
  <div data-part="unsent" hidden>
    <p data-part="unsent-about"></p>
    <div class="row">
      <button data-part="show-unsent" data-translate>Open it</button>
      <button data-part="show-new" data-translate>Start a new report</button>
      <button data-part="discard" data-translate>Discard</button>
    </div>
  </div>
  <div data-part="form" hidden>
    <label for="report-comment" data-translate>What happened, or what did you think? (optional)</label>
    <textarea id="report-comment" data-part="comment" rows="3" maxlength="5000"></textarea>
    <label for="report-name" data-translate>Your name (optional)</label>
    <div class="row"><input id="report-name" data-part="name" maxlength="100" autocomplete="nickname"></div>
    <div data-part="personal">
      <p id="sharing-personal" data-translate>The report includes this typed or saved text. Send it
        only if you agree to share the text too.</p>
      <pre data-part="personal-text" tabindex="0" role="region" aria-labelledby="sharing-personal"></pre>
    </div>
    <details>
      <summary data-translate>See everything in this report</summary>
      <div data-part="screenshot"><canvas role="img" aria-label="Screenshot" data-translate></canvas></div>
      <div data-part="contents"></div>
    </details>
    <footer>
      <p data-part="problem" role="alert" hidden></p>
      <p data-part="recipient"></p>
      <div class="row">
        <button data-part="send" class="main" data-translate>Send</button>
        <button data-part="save" data-translate>Save file</button>
        <button data-part="share" data-translate>Share a link…</button>
      </div>
      <p data-part="status" role="status"></p>
    </footer>
  </div>
  <div data-part="sent" hidden>
    <p id="report-sent" data-translate>Thank you. Your report has arrived.</p>
    <div class="row">
      <button data-part="done" class="main" aria-describedby="report-sent" data-translate>Done</button>
    </div>
  </div>
</div>`;
