def test_a_form_is_posted_once_until_its_page_is_shown_again(visit):
    page = visit("/accounts/login/")
    stopped = page.evaluate("""() => {
        const submit = () => !document.querySelector("main form").dispatchEvent(
            new SubmitEvent("submit", { bubbles: true, cancelable: true }));
        const before = [submit(), submit()];
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        return [...before, submit()];
    }""")
    assert stopped == [False, True, False]
