WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual

AM_CPPFLAGS = -I$(srcdir)/src -I$(builddir)/src -I$(srcdir)/tests -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 $(DEPS_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS) $(WERROR)
AM_YFLAGS = -d -Wall -Wno-yacc
ARFLAGS = cr

bin_PROGRAMS = crashspr
noinst_LIBRARIES = libcrashspr.a
crashspr_LDADD = libcrashspr.a $(DEPS_LIBS)

# Each file under mk/ adds one area's sources and tests to these lists.
crashspr_SOURCES =
libcrashspr_a_SOURCES =
libtestsupport_a_SOURCES =
check_PROGRAMS =
EXTRA_PROGRAMS =
CLEANFILES =
BUILT_SOURCES =
unit_tests =
script_tests =
EXTRA_DIST = scripts tests/windows tests/data tests/golden tests/support/tap.sh $(script_tests)

include mk/core.am
include mk/files.am
include mk/compiler.am
include mk/code.am
include mk/levels.am
include mk/pages.am
include mk/art.am
include mk/engine.am
include mk/disc.am
include mk/preview.am
include mk/quality.am
include mk/manual.am

# A unit test tests/unit/NAME_test is built from tests/unit/NAME_test.c and these libraries.
LDADD = libtestsupport.a libcrashspr.a $(DEPS_LIBS) $(CHECK_LIBS)
if HAVE_CHECK
check_LIBRARIES = libtestsupport.a
check_PROGRAMS += $(unit_tests)
endif

TESTS = $(check_PROGRAMS) $(script_tests)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CRASHSPR='$(abs_builddir)/crashspr$(EXEEXT)' \
	SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)';
