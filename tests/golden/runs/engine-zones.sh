# shellcheck shell=bash
# shellcheck source=tests/support/stage.sh
source "$SOURCE_DIR/tests/support/stage.sh"
unpack_stage
poke_item a0_cZ 0 7 '\x01'
poke_item a1_cZ 0 $((0x20C)) '\x05'
poke_item a2_cZ 0 $((0x210)) '\x09'
expect 1 pack S000000C.NSF parts/a?_cZ.nsentry -o new.NSF

rm -r parts
unpack_stage
poke_item a1_cZ 0 $((0x210)) '\x02'
poke_item a2_cZ 0 $((0x210)) '\x00'
expect 0 pack S000000C.NSF parts/a?_cZ.nsentry -o new.NSF

echo '#gool BareC 4 2' >a.spr
expect 0 compile a.spr -o BareC.nsentry
expect 1 pack S000000C.NSF BareC.nsentry --remove HudsC --load BareC -o new.NSF

# The starting path follows 17 records and three words of the header.
poke S000000C.NSD $((0x520 + 8 * 17 + 12)) '\x01'
expect 1 check S000000C.NSF
