#include "gui/master/api.h"

namespace thresher::api {

std::string encode(const Call& call) {
    return pack(call);
}

std::string encode(const Answer& answer) {
    return pack(answer);
}

Request decodeCall(std::string_view bytes, Ticket& ticket) {
    const Json call = fromMsgpack(bytes);
    ticket = call.at("ticket");
    if (call.at("apiVersion") != version) {
        fail("link.other_protocol", {{"ours", call["apiVersion"]}, {"theirs", version}});
    }
    return call.at("request").get<Request>();
}

Answer decodeAnswer(std::string_view bytes) {
    return unpack<Answer>(bytes);
}

Error errorOf(const std::exception& error) {
    return {messageOf(error), exitStatusOf(error) == 2};
}

} // namespace thresher::api
