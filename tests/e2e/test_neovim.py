"""Neovim, headless, with the configuration that docs/editors.md gives."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e import sample
from tests.e2e.sample import LEDGER, receipt_path
from tests.support.documents import FALSE, ROUTES, TRUE, quoting
from tests.support.project import REPOSITORY, write_files
from tests.support.web import serve

URL = "https://example.org/ferry"  # never fetched
HELPERS = """
local function wait_for(what, condition)
  assert(vim.wait(90000, condition, 20), 'waited in vain for ' .. what)
end
local function finding(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(each) return each.code == code end)
end
local function await(code)
  wait_for(code, function() return finding(code) ~= nil end)
  return finding(code)
end
"""


@pytest.fixture
def neovim(editors, tmp_path):
    """Runs a Lua script in a workspace, and gives what it printed."""
    [configuration] = re.findall(r"```lua\n(.*?)```", (REPOSITORY / "docs/editors.md").read_text(), re.DOTALL)
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(script):
        write_files(tmp_path, {"init.lua": configuration, "test.lua": f"{HELPERS}{script}\nio.write('DONE')"})
        done = subprocess.run(
            [editors / "bin/nvim", "-u", tmp_path / "init.lua", "-n", "--headless", "-l", tmp_path / "test.lua"],
            cwd=tmp_path / "work",
            env=os.environ | homes | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        # At a prompt, Neovim meets the end of its input and exits 0 with the script unfinished.
        assert done.stdout.endswith("DONE"), done.stderr
        return done.stdout.removesuffix("DONE")

    write_files(tmp_path / "work", sample.workspace(URL))
    return run


def test_a_diagnostic_and_its_fix(neovim, tmp_path):
    neovim(f"""
        vim.cmd.edit('{LEDGER}')
        local missing = await('missing-receipt')
        local before = #vim.diagnostic.get(0)
        vim.api.nvim_win_set_cursor(0, {{ missing.lnum + 1, missing.col }})
        vim.lsp.buf.code_action({{ apply = true, filter = function(a) return vim.startswith(a.title, 'Scaffold receipt') end }})
        wait_for('the fix', function() return #vim.diagnostic.get(0) < before end)
        vim.cmd('silent wall')
    """)
    assert f"url: {URL}\n" in (tmp_path / "work" / receipt_path("CLAIM-FERRY-02")).read_text()


def test_an_unsaved_mistake_is_underlined_exactly_after_an_emoji(neovim):
    row = sample.row("CLAIM-FERRY-04", "🚢 Das Schiff fährt.", URL, status="OPENDE").strip()
    underlined = neovim(f"""
        vim.cmd.edit('{LEDGER}')
        await('missing-receipt')
        vim.api.nvim_buf_set_lines(0, -1, -1, true, {{ '{row}' }})
        local at = await('invalid-status')
        io.write(vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {{}})[1])
    """)
    assert underlined == "OPENDE"


def test_a_manifest_is_checked_too(neovim):
    underlined = neovim("""
        vim.cmd.edit('paper/refs.json')
        vim.cmd('silent %s/generic-html/generic-htlm/')
        local at = await('unknown-provider')
        io.write(vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1])
    """)
    assert underlined.strip('"') == "generic-htlm"


@pytest.mark.parametrize("name", ["report.md", "paper.tex"])
def test_a_document_is_verified_from_its_lens_and_mended(neovim, tmp_path, name):
    with serve(ROUTES) as site:
        latex = f"\\begin{{document}}\nInspectors wrote that ``{FALSE}'' (\\url{{{site.url('/review')}}}).\n\\end{{document}}\n"
        write_files(tmp_path / "work", {name: quoting(site, FALSE) if name.endswith(".md") else latex})
        shown = neovim(f"""
            vim.lsp.config('provlsp', {{ init_options = {{ allowPrivateNetwork = true, allowBrowser = false }} }})
            vim.cmd.edit('{name}')
            wait_for('the server', function() return #vim.lsp.get_clients({{ bufnr = 0 }}) > 0 end)
            local client = vim.lsp.get_clients({{ bufnr = 0 }})[1]
            local function ask(method)
              return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 90000).result
            end
            client:exec_cmd(ask('textDocument/codeLens')[1].command)
            local wrong = await('quote-not-in-source')
            vim.api.nvim_win_set_cursor(0, {{ wrong.lnum + 1, wrong.col }})
            io.write(ask('textDocument/hover').contents.value)
            vim.lsp.buf.code_action({{ apply = true, filter = function(a) return a.title == "Use the source's wording" end }})
            wait_for('the fix', function() return finding('quote-not-in-source') == nil end)
            vim.cmd('silent wall')
            vim.lsp.buf.definition()
            wait_for('the stored text', function() return vim.api.nvim_buf_get_name(0):find('texts') ~= nil end)
            io.write('AT ', vim.api.nvim_get_current_line():sub(vim.fn.col('.')))
        """)
    assert "**Quotation changed**" in shown
    assert f"AT {TRUE}" in shown
    assert TRUE in (tmp_path / "work" / name).read_text()
