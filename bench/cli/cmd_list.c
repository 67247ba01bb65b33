#include <stdio.h>

#include "cli/cli.h"

extern const cli_command cmd_list;

static int list_main(int argc, char **argv, GError **error) {
    cli_additions additions = {0};
    if (!cli_parse(&cmd_list, NULL, &additions, 0, 0, &argc, &argv, error))
        return EXIT_BAD_INPUT;
    g_autoptr(catalog) all = catalog_open(additions.files, &additions.compile, error);
    if (!all)
        return EXIT_FAILED;
    for (guint i = 0; i < all->strategies->len; i++) {
        const strategy *it = all->strategies->pdata[i];
        printf("%-22s %s\n", it->name, it->about);
    }
    return 0;
}

const cli_command cmd_list = {"list", "", "Name the strategies and the workloads", list_main};
