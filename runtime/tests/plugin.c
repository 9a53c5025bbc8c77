// An extension that writes one element past a block.
#include <stdlib.h>

void fill(int count) {
  volatile char* block = malloc(4);
  for (int i = 0; i < count; ++i) block[i] = 1;
  free((void*)block);
}
