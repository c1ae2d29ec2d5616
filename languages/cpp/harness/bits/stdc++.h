// Takes the place of the real header, which is slow to compile and which some compilers lack. Its names are implicit.
