/* Runs a fuzz target without libFuzzer: on each file that is named, cut short at every byte. */
#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        g_autofree char *bytes = NULL;
        size_t size = 0;
        if (!g_file_get_contents(argv[i], &bytes, &size, NULL))
            return 1;
        for (size_t length = 0; length <= size; length++)
            LLVMFuzzerTestOneInput((const uint8_t *)bytes, length);
    }
    return argc < 2;
}
