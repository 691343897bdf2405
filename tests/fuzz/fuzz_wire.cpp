#include "common/messages/wording.h"
#include "common/serial/packing.h"
#include "gui/api/api.h"
#include "searcher/engine/away_plan.h"
#include "tests/fuzz/fuzzer.h"

namespace thresher::fuzz {
namespace {

/// What is accepted can be sent on, and then reads the same.
template <class Decode>
void passOn(std::string_view bytes, Decode recode) {
    std::string again;
    if (const Message refusal = errorOf([&] { again = recode(bytes); })) {
        require(!wording(refusal).empty(), "a refusal has words");
    } else {
        require(recode(again) == again, "a message survives being passed on");
    }
}

} // namespace

void feed(std::string_view bytes) {
    passOn(bytes, [](std::string_view in) { return wire::encode(wire::decodeToAgent(in)); });
    passOn(bytes, [](std::string_view in) { return wire::encode(wire::decodeToMaster(in)); });
    passOn(bytes, [](std::string_view in) { return api::encode(api::decodeAnswer(in)); });
    passOn(bytes, [](std::string_view in) {
        api::Call call;
        call.request = api::decodeCall(in, call.ticket);
        return api::encode(call);
    });
    passOn(bytes, [](std::string_view in) { return pack(unpack<away::Update>(in)); });
    passOn(bytes, [](std::string_view in) { return pack(unpack<away::Report>(in)); });
    errorOf([&] { std::ignore = wording(unpack<Message>(bytes)); });
}

} // namespace thresher::fuzz
