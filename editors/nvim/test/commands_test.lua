local editor = require('editor')

return {
  [':Declog list jumps to a record, from an empty editor'] = function()
    editor.will_pick('D-3  Retry a job three times [Accepted]')
    vim.cmd('Declog list')
    editor.await_cursor_on('### D-3: Retry a job three times')
  end,

  [':Declog search asks for words, and offers the successor of a match'] = function()
    editor.will_answer('spooling')
    editor.will_pick('D-2  Keep jobs in SQLite [Accepted]  Jobs are rows in one SQLite file.')
    vim.cmd('Declog search')
    editor.await_cursor_on('### D-2: Keep jobs in SQLite')
    vim.cmd('Declog search striped zebras')
    editor.await_message('no record matches "striped zebras"')
  end,

  ['a picker tells the records of two logs apart'] = function()
    editor.write('docs/adr/0001-retry.md', { '# 1. Retry a request', '', 'Status: accepted' })
    editor.will_pick('docs/adr  ADR-0001')
    vim.cmd('Declog search retry')
    editor.await_cursor_on('# 1. Retry a request')
  end,

  ['a rename asks before it takes a record out of its log'] = function()
    editor.write('docs/adr/0001-poll.md', { '# 1. Poll', '', 'Status: accepted' })
    editor.write('docs/adr/0002-push.md', { '# 2. Push', '', 'Status: accepted', '', '[it](0001-poll.md)' })
    editor.open('docs/adr/0002-push.md')
    editor.go_to('0001-poll')
    editor.will_pick('Move')
    vim.lsp.buf.rename('../../')
    editor.await_text('[it](../../0001-poll.md)')
  end,

  [':Declog new asks for a title and a kind'] = function()
    editor.open('decisions/architecture.md')
    editor.will_answer('Who may cancel a job?')
    editor.will_pick('question')
    vim.cmd('Declog new')
    editor.await_cursor_on('### Q-3: Who may cancel a job?')
    editor.await('the file to be saved', function()
      return vim.list_contains(vim.fn.readfile('decisions/questions.md'), '### Q-3: Who may cancel a job?')
    end)
  end,

  [':Declog new writes to the open file of a log that is split by topic, and otherwise asks'] = function()
    editor.write('decisions/security.md', { '# Security', '', '### D-4: Sign each job', '', '- **Decision:** Yes.' })
    editor.open('decisions/architecture.md')
    editor.will_pick('decision')
    vim.cmd('Declog new Never sign a job')
    editor.await_text('### D-5: Never sign a job', 'decisions/architecture.md')
    editor.await_message('D-4')
    editor.await('the file to be saved', function()
      return not vim.bo.modified
    end)

    editor.open('decisions/questions.md')
    editor.stand_in(vim.ui, 'select', function(items, options, on_choice)
      on_choice(items[options.prompt == 'File' and 2 or 1])
    end)
    vim.cmd('Declog new Rotate keys')
    editor.await_cursor_on('### D-6: Rotate keys')
    editor.equal('security.md', vim.fn.expand('%:t'))
  end,

  [':Declog why offers what binds the open file, or says that nothing names it'] = function()
    editor.open('store/store.go')
    editor.will_pick('D-2  Keep jobs in SQLite [Accepted]  (')
    vim.cmd('Declog why')
    editor.await_cursor_on('### D-2: Keep jobs in SQLite')
    vim.cmd('Declog why zebra.txt')
    editor.await_message('no record names zebra.txt')
  end,

  ['a doubt is an info, and its answer is saved'] = function()
    local rows = { '| Which region? | Open |', '| Who is on call? | Open |', '| Which queue? | Resolved |' }
    editor.write(
      'OPEN_QUESTIONS.md',
      { '# Open questions', '', '| Question | Status |', '| --- | --- |', unpack(rows) }
    )
    editor.open('OPEN_QUESTIONS.md')
    editor.equal(vim.diagnostic.severity.INFO, editor.await_diagnostic('open-doubt').severity)
    editor.will_pick('Yes')
    editor.press('gra')
    editor.await_no_diagnostic('open-doubt')
    editor.equal(1, vim.fn.filereadable('.declog.yaml'))
  end,

  [':Declog fix mends a file that is not open'] = function()
    vim.fn.writefile({ '- **See:** [D-3](architecture.md#d-3-old)' }, 'decisions/questions.md', 'a')
    vim.cmd('Declog fix')
    editor.await_message('fixed 1 problem in 1 file')
    editor.await_text('[D-3](architecture.md#d-3-retry-a-job-three-times)', 'decisions/questions.md')
  end,

  [':Declog review shows the report, whose places open'] = function()
    vim.fn.writefile({ '- **See:** [it](gone.md)' }, 'decisions/questions.md', 'a')
    vim.cmd('Declog review')
    editor.await_text('lib/pq')
    editor.equal({ 'nofile', 'markdown' }, { vim.bo.buftype, vim.bo.filetype })
    editor.go_to('gone.md')
    editor.press('<CR>')
    editor.await_cursor_on('- **See:** [it](gone.md)')
  end,

  [':Declog completes its subcommands, and explains mistakes'] = function()
    editor.equal({ 'review' }, vim.fn.getcompletion('Declog r', 'cmdline'))
    vim.cmd('Declog mend')
    editor.await_message('"mend" is not one of diff, fix, history, list, new, review, search, why')
    vim.cmd('Declog fix no-such-rule')
    editor.await_message('no-such-rule')
  end,

  [':checkhealth names the log, and what was left out'] = function()
    editor.write('legacy/adr/0001-fax.md', { '# 1. Fax' })
    editor.open('decisions/architecture.md')
    vim.cmd.checkhealth('declog')
    editor.await_text('decisions: 5 records, each a section known by its number')
    editor.await_text('logs: [{path: legacy/adr, form: file}]')
    assert(not editor.text():find('ERROR') and not editor.text():find('WARNING'), editor.text())
  end,

  ['a missing binary is explained'] = function()
    vim.lsp.config('declog', { cmd = { 'no-such-declog', 'serve' } })
    vim.cmd('Declog list')
    editor.await_message('run :checkhealth declog')
    vim.cmd.checkhealth('declog')
    editor.await_text('go install ./cmd/declog')
  end,

  ['the help page has its tags'] = function()
    editor.write('plugin/doc/declog.txt', vim.fn.readfile(vim.api.nvim_get_runtime_file('doc/declog.txt', false)[1]))
    vim.opt.runtimepath:prepend(vim.fn.getcwd() .. '/plugin')
    vim.cmd.helptags('plugin/doc')
    vim.cmd.help('declog-config')
    assert(vim.api.nvim_get_current_line():find('^CONFIGURATION'))
  end,
}
