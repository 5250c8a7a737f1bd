AC_PREREQ([2.70])
AC_INIT([crashspr], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
: "${CFLAGS=-g -O3}"
AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LEX([noyywrap])
AC_PROG_YACC

dnl A release tarball carries the generated scanner and parser; a git clone does not.
AS_IF([test ! -f "$srcdir/src/lexer/scanner.c" && test "$LEX" = :],
      [AC_MSG_ERROR([flex is needed to build from a git clone])])
AS_IF([test ! -f "$srcdir/src/parser/grammar.c" && test "$YACC" = yacc],
      [AC_MSG_ERROR([bison 3.6 or later is needed to build from a git clone])])

AS_CASE([$host_os], [mingw*], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])
AS_IF([test "$windows" = no], [AC_SEARCH_LIBS([pthread_create], [pthread])])
AC_SEARCH_LIBS([log10], [m])

PKG_CHECK_MODULES([DEPS], [libpng >= 1.6 zlib jansson >= 2.11])
AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash.h is missing (Debian: uthash-dev)])])
AC_SEARCH_LIBS([DGifOpen], [gif], [], [AC_MSG_ERROR([giflib is missing (Debian: libgif-dev)])])
AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_CHECK_LIB([iconv], [libiconv_open])])
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes],
                  [have_check=no; AC_MSG_WARN([Check is missing: make check skips the unit tests])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
