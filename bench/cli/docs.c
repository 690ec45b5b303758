#include <stdio.h>

#include "cli/command.h"
#include "report/publish/refresh.h"

static Status run_docs(const Arguments *arguments) {
    TextList sources = {arguments->operands.items, arguments->operands.count - 1};
    const char *path = *LIST_LAST(arguments->operands);
    Source source;
    Refresh refresh;
    Error error;
    die_unless(source_read(sources, &source, &error), STATUS_BAD_INPUT, &error);
    die_unless(refresh_plan(&source, path, &refresh, &error), STATUS_BAD_INPUT, &error);
    bool checks = argument(arguments, "--check") != NULL;
    TextList lines = checks ? refresh_stale(&refresh) : refresh_apply(&refresh);
    FOR_EACH (line, lines) {
        printf("%s%s\n", checks ? "" : "Wrote ", *line);
    }
    if (checks && lines.count > 0) {
        fputs("To refresh: poolbench docs", stdout);
        FOR_EACH (operand, arguments->operands) {
            printf(" %s", text_shell_quote(*operand));
        }
        putchar('\n');
        return STATUS_FINDING;
    }
    printf("%s is up to date (%zu marked block%s)\n", path, refresh.block_count,
           refresh.block_count == 1 ? "" : "s");
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--check", NULL, "write nothing; exit 1 if a block or an image is out of date", false},
    {0},
};

const Command command_docs = {
    .name = "docs",
    .summary = "refresh the marked blocks of a Markdown file",
    .usage = "RUN FILE [--check]",
    .details =
        "RUN is a run, or JSON files of Google Benchmark, hyperfine or BenchmarkDotNet.\n"
        "What lies between two such lines in FILE is replaced, and nothing else:\n\n"
        "  <!-- poolbench KIND NAME key=value key=\"two words\" -->\n"
        "  <!-- /poolbench -->\n\n"
        "KIND is chart, table or finding; `poolbench figure RUN --list` shows the names.\n"
        "One cell of a table can also stand within a sentence:\n\n"
        "  It takes <!-- poolbench value TABLE row=TEXT column=NAME --><!-- /poolbench -->.\n\n"
        "Keys:\n"
        "  scenario, strategy, benchmark, rename, title, size   as for `poolbench figure`\n"
        "  first=N      only so many of a table's rows, or of a list of findings\n"
        "  image=PATH   a chart's SVG, from FILE's folder; by default under figures/\n"
        "  run=PATH     another RUN for this block, from FILE's folder",
    .options = {OPTIONS},
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run_docs,
};
