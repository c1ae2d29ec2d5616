# Runs one problem's tests. From the workspace's root:
#   make -f support/cpp/Makefile DIR=path/to/the/problem
# It needs a C++20 compiler and GoogleTest. To time the code: SANITIZE= CXXFLAGS=-O2

SUPPORT := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
DIR ?= .
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all
STANDARD := $(shell $(CXX) -std=c++2b -x c++ -E /dev/null >/dev/null 2>&1 && echo c++2b || echo c++2a)
FLAGS := -std=$(STANDARD) -pthread -I$(SUPPORT) $(CPPFLAGS) $(CXXFLAGS)
TEST := $(firstword $(wildcard $(DIR)/*.test.cpp))
PROGRAM := $(SUPPORT)/build/$(basename $(notdir $(TEST)))
OBJECTS := $(patsubst $(SUPPORT)/leetcode/%.cpp,$(SUPPORT)/build/%.o,$(wildcard $(SUPPORT)/leetcode/*.cpp))

ifeq ($(TEST),)
$(error $(DIR) has no *.test.cpp file. Name a problem's folder with DIR=)
endif

.PHONY: test
test: $(OBJECTS)
	$(CXX) $(FLAGS) -g $(SANITIZE) -D_GLIBCXX_ASSERTIONS $(TEST) $(OBJECTS) $(LDFLAGS) -lgtest -o $(PROGRAM)
	ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:detect_container_overflow=0 $(PROGRAM)

$(SUPPORT)/build/%.o: $(SUPPORT)/leetcode/%.cpp $(wildcard $(SUPPORT)/*.h $(SUPPORT)/leetcode/*.h)
	@mkdir -p $(SUPPORT)/build
	$(CXX) $(FLAGS) -DLEETCODE_COMMON_HEADERS_ONLY -c $< -o $@
