// A small spreadsheet that fills a column on a worker thread while its user keeps typing.
//
// The engine has no thread or model of its own. The host cancels a search that an edit has made
// stale, and passes in what its language model proposed.
#include <likewise.hpp>

#include <atomic>
#include <future>
#include <iomanip>
#include <iostream>

class Sheet {
public:
    Sheet(const std::string &header, std::vector<std::string> inputs)
        : inputs_(std::move(inputs)), typed_(inputs_.size()) {
        session_.set_headers({header});
    }

    ~Sheet() { cancel(); }

    // The user typed a cell of the column to fill.
    void type(size_t row, std::string text) {
        typed_.at(row) = std::move(text);
        refill();
    }

    // The host's language model replied. The engine runs a proposal before it trusts it.
    void propose(const std::string &reply) {
        session_.add_proposal(reply);
        refill();
    }

    // A real host would have the worker post an event, and not wait.
    void show() {
        const likewise::Filled filled = worker_.get();
        for (size_t row = 0; row < inputs_.size(); row++) {
            std::cout << std::left << std::setw(28) << inputs_[row] << filled.cells[row].text;
            std::cout << (typed_[row].empty() ? "\n" : "  (typed)\n");
        }
        for (const auto &suspect : filled.result.summary().suspects)
            std::cout << "A slip? In " << suspect.message.text << '\n';
    }

private:
    // The worker gets copies, so the sheet can go on changing.
    void refill() {
        cancel();
        cancelled_ = false;
        auto work = [this, session = session_, rows = likewise::Rows{inputs_},
                     typed = typed_]() mutable {
            session.set_examples(rows, typed);
            return session.fill(rows, [this](const likewise::Progress &) { return !cancelled_; });
        };
        worker_ = std::async(std::launch::async, std::move(work));
    }

    void cancel() {
        cancelled_ = true;
        if (worker_.valid()) worker_.wait();
    }

    std::vector<std::string> inputs_, typed_;
    likewise::Session session_;
    std::atomic<bool> cancelled_{false};
    std::future<likewise::Filled> worker_;
};

int main() try {
    Sheet sheet("Email",
                {"ada.lovelace@example.org", "alan.turing@example.com", "emmy.noether@example.net",
                 "grace.hopper@example.org", "mary.somerville@example.com"});
    sheet.type(0, "Ada Lovelace");
    sheet.propose(R"(=PROPER(SUBSTITUTE(TEXTBEFORE(A2,"@"),"."," ")))");
    sheet.type(1, "Alan Turing");
    sheet.type(2, "Emmy Noehter");
    sheet.type(3, "Grace Hopper");
    sheet.show();
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
