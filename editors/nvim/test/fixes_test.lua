local editor = require('editor')

--- Applies the preferred quick fix of a rule's diagnostic, and waits for that to clear.
---@param rule string
local function quick_fix(rule)
  local diagnostic = editor.await_diagnostic(rule)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.isPreferred == true
    end,
  })
  editor.await_no_diagnostic(rule)
end

return {
  ['a dead anchor is marked exactly, and rewritten'] = function()
    editor.open('decisions/architecture.md')
    editor.press('Go- **Context:** 🙂 see [Q-2](questions.md#q-2-old).<Esc>')
    local diagnostic = editor.await_diagnostic('anchor-drift')
    editor.equal(vim.diagnostic.severity.ERROR, diagnostic.severity)
    editor.equal('questions.md#q-2-old', vim.api.nvim_get_current_line():sub(diagnostic.col + 1, diagnostic.end_col))
    quick_fix('anchor-drift')
    editor.equal(
      '- **Context:** 🙂 see [Q-2](questions.md#q-2-what-happens-to-a-job-that-fails).',
      vim.api.nvim_get_current_line()
    )
  end,

  ['a missing backlink is written into the other file'] = function()
    editor.open('decisions/architecture.md')
    editor.press('GO- **Resolves:** Q-2<Esc>')
    quick_fix('missing-q-backlink')
    editor.await_text(
      '- **Status:** Resolved → [D-3](architecture.md#d-3-retry-a-job-three-times)\n- **Question:** Some',
      'decisions/questions.md'
    )
  end,

  ['blank lines at the end of a file are removed'] = function()
    local tidy = vim.fn.readfile('decisions/questions.md', 'b')
    vim.fn.writefile({ '', '' }, 'decisions/questions.md', 'a')
    editor.open('decisions/questions.md')
    quick_fix('eof-normalization')
    vim.cmd.write()
    editor.equal(tidy, vim.fn.readfile('decisions/questions.md', 'b'))
  end,

  ['a code action asks for the title of a successor'] = function()
    editor.open('decisions/architecture.md')
    editor.go_to('D-3: Retry')
    editor.will_pick('Supersede')
    editor.will_answer('Retry for an hour')
    editor.press('gra')
    editor.await_text('### D-4: Retry for an hour')
    editor.await_text('Superseded by [D-4](#d-4-retry-for-an-hour)')
  end,
}
