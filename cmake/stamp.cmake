# Run while building: writes OUTPUT, a C file with one hash of all the FILES.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 stamp "${hashes}")
file(WRITE "${OUTPUT}" "const char SOURCE_STAMP[] = \"${stamp}\";\n")
