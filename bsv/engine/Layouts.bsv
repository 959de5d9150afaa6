// The layouts that the hosts share with the hardware, as JSON that bsc prints. They are found from the
// types themselves, so a changed field reaches the hosts with no other edit here.
package Layouts;

import BuildList :: *;
import FieldUnit :: *;
import Isa :: *;
import Json :: *;
import List :: *;
import Protocol :: *;

export describeLayouts;

// A struct's fields with their widths, the highest first.
typeclass Fields#(type parts);
   function List#(Member) fields(parts unused);
endtypeclass

instance Fields#(Meta#(MetaField#(name, place), Conc#(t))) provisos (Bits#(t, size));
   function fields(unused) = lst(number(stringOf(name), valueOf(size)));
endinstance

instance Fields#(Tuple2#(one, rest)) provisos (Fields#(one), Fields#(rest));
   function fields(unused) = append(fields(one'(?)), fields(rest'(?)));
endinstance

function Member describeStruct(t unused)
   provisos (Generic#(t, Meta#(MetaData#(name, from, arguments, 1), Meta#(constructor, parts))), Fields#(parts)) =
   raw(stringOf(name), object(fields(parts'(?))));

// An enumeration's labels, each with its value.
typeclass Labels#(type choices);
   function List#(Tuple2#(String, choices)) labels();
endtypeclass

instance Labels#(Meta#(MetaConsAnon#(name, place, 0), void));
   function labels() = lst(tuple2(stringOf(name), Meta(?)));
endinstance

instance Labels#(Either#(one, rest)) provisos (Labels#(one), Labels#(rest));
   function labels();
      function Tuple2#(String, Either#(one, rest)) left(Tuple2#(String, one) each) =
         tuple2(tpl_1(each), tagged Left tpl_2(each));
      function Tuple2#(String, Either#(one, rest)) right(Tuple2#(String, rest) each) =
         tuple2(tpl_1(each), tagged Right tpl_2(each));
      return append(map(left, labels), map(right, labels));
   endfunction
endinstance

function Member describeEnum(t unused)
   provisos (Generic#(t, Meta#(MetaData#(name, from, arguments, count), choices)), Labels#(choices), Bits#(t, size));
   function Member coded(Tuple2#(String, choices) each);
      t value = to(Meta(tpl_2(each)));
      return raw(tpl_1(each), bitToString(pack(value)));
   endfunction
   return raw(stringOf(name), object(map(coded, labels)));
endfunction

String describeLayouts = object(lst(
   raw("structs", object(lst(
      describeStruct(Instruction'(?)), describeStruct(RequestHeader'(?)), describeStruct(ResponseHeader'(?)),
      describeStruct(ProgramHead'(?)), describeStruct(JobHead'(?))))),
   raw("enums", object(lst(
      describeEnum(FieldOp'(?)), describeEnum(Store'(?)), describeEnum(Source'(?)), describeEnum(Control'(?)),
      describeEnum(Kind'(?)), describeEnum(Error'(?))))),
   raw("version", bitToString(protocolVersion)),
   number("flags", valueOf(SizeOf#(Flags))),
   number("least_limit", leastLimit),
   numbers("head_turns", headTurns),
   raw("head_constant", bitToString(headConstant)),
   raw("crc_start", bitToString(crcStart)),
   numbers("crc_taps", crcTaps)));

endpackage
