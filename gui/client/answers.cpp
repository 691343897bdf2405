#include "gui/client/answers.h"

#include "common/serial/packing.h"

namespace thresher {
namespace {

std::optional<api::Ticket> legibleTicketIn(std::string_view bytes) {
    try {
        const MsgpackDocument document(bytes);
        return packing::read<api::Ticket>(document.root().at("ticket"));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace

ReceivedAnswer readAnswer(std::string_view bytes) {
    try {
        api::Answer answer = api::decodeAnswer(bytes);
        return {answer.ticket, std::move(answer.reply)};
    } catch (const std::exception& error) {
        return {legibleTicketIn(bytes), api::errorOf(error)};
    }
}

} // namespace thresher
