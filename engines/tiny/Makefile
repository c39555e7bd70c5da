CFLAGS ?= -O2

tiny: tiny.c
	$(CC) -std=c11 -Wall -Wextra -pedantic $(CFLAGS) -o tiny tiny.c
